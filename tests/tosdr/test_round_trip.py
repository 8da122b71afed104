from smallprint.cases import load_catalogue
from smallprint.store.models import Point


def test_pull_run_push_and_pull_again(sqlite_store, phoenix, tosdr, smallprint, driftwood):
    phoenix.cases = {
        id: {"id": id, "topic_id": case.topic_id} for id, case in load_catalogue().items()
    }
    phoenix.documents.clear()
    phoenix.add_document(71, 9, text := driftwood.read_text("utf-8"))
    tosdr("pull")
    assert smallprint("run").returncode == 0
    tosdr("push", "--confirm", "--limit", 3)
    best = Point.objects.exclude(level="possible").order_by("-ml_score", "pk")[:3]
    sent = [
        (point["case_id"], text[point["quote_start"] : point["quote_end"]])
        for point in phoenix.points
    ]
    assert len(sent) == 3
    assert sent == list(best.values_list("case", "quote_text"))
    offered = set(Point.objects.values_list("case", flat=True))
    recorded = {record["case_id"] for record in phoenix.records}
    assert recorded & offered == {case_id for case_id, _ in sent}
    assert "Points: 3 changed." in tosdr("pull").stderr
