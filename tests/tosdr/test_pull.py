import pytest
from tosdr.phoenix import SOLD, TEXT

from smallprint.errors import BackendError
from smallprint.store.models import Case, Document, Point, Service


def ids(model):
    return sorted(model.objects.values_list("public_id", flat=True))


def older_server(phoenix):
    phoenix.routes = phoenix.wrapped = {"/case/v2", "/service/v2", "/document/v1", "/point/v1"}
    phoenix.string_ids = True


@pytest.mark.parametrize(
    "vary",
    [
        lambda phoenix: None,
        older_server,
        lambda phoenix: setattr(phoenix, "slashed", True),
        lambda phoenix: setattr(phoenix, "page_size", 1),
        lambda phoenix: phoenix.fail("GET /point", 429, 500, lambda request: None),
    ],
    ids=["current", "older", "slashes", "pages", "faults"],
)
def test_every_kind_of_backend_gives_the_same_store(sqlite_store, phoenix, tosdr, vary):
    phoenix.add_point(71, status="approved")
    phoenix.add_point(73, ml_score=0.5)
    vary(phoenix)
    assert "Points: 2 new." in tosdr("pull").stderr
    assert Case.objects.values_list("score", "topic_id").get(pk=900) == (50, 4)
    assert Service.objects.get(public_id=9).url == "acme.example,acme.test"
    assert list(Document.objects.values_list("current__text", "pulled")) == [(TEXT, True)] * 3
    points = Point.objects.order_by("public_id")
    assert list(points.values_list("service__public_id", "case", "start", "ml_score")) == [
        (9, 900, TEXT.index(SOLD), None),
        (10, 900, TEXT.index(SOLD), 0.5),
    ]
    assert not any("apikey" in request.headers for request in phoenix.requests)


def test_a_backend_without_lists_is_read_by_id(sqlite_store, phoenix, tosdr):
    phoenix.lists = False
    phoenix.cases[117] = {"id": 117, "title": "Official", "topic_id": 4}
    tosdr("pull", "--limit", 1, "--case", 900)
    assert (ids(Document), Case.objects.get().pk) == ([71], 900)
    phoenix.add_point(73)
    tosdr("pull")
    assert (ids(Document), ids(Point)) == ([71, 72, 73], [1])
    assert dict(Case.objects.values_list("pk", "title")) == {117: "Official", 900: "Case 900"}
    assert len(phoenix.calls("GET /document/v2?id=71")) == 1


def test_a_later_pull_sees_a_changed_text(sqlite_store, phoenix, tosdr):
    phoenix.add_point(71, status="approved")
    tosdr("pull")
    phoenix.documents[71]["text"] = "We keep your data to ourselves."
    assert "Documents: 1 changed, 2 unchanged." in tosdr("pull").stderr
    assert Document.objects.get(public_id=71).current.text == "We keep your data to ourselves."
    assert Point.objects.get().status == "approved-not-found"


def test_what_does_not_fit_is_counted_and_the_rest_is_kept(store, phoenix, tosdr):
    phoenix.add_document(74, 11)
    phoenix.add_document(1378, 502)
    phoenix.fail("GET /document/v2?id=72", 404)
    for document_id, status in ((71, "novel"), (72, "pending"), (74, "pending"), (None, "draft")):
        phoenix.add_point(document_id, status=status)
    summary = tosdr("pull").stderr
    assert (ids(Service), ids(Document), ids(Point)) == ([9, 10, 11], [71, 73, 74], [3, 4])
    for count in ("known only by id", "gone", "not valid", "on a document that is not here"):
        assert f"1 {count}" in summary


def test_a_document_that_breaks_the_server_is_passed_over(sqlite_store, phoenix, tosdr):
    phoenix.fail("GET /document/v2?id=72", *[500] * 5)
    assert "1 failed" in tosdr("pull", status=1).stderr
    assert ids(Document) == [71, 73]


def test_an_outage_stops_a_pull_and_loses_nothing(sqlite_store, phoenix, tosdr):
    phoenix.add_point(71, 901)
    phoenix.fail("GET /document/v2?id", *[503] * 15)
    phoenix.fail("GET /point/v1?case_id=901", *[503] * 5)
    for _ in range(2):
        with pytest.raises(BackendError, match="503"):
            tosdr("pull")
    phoenix.requests.clear()
    tosdr("pull")
    assert (ids(Document), ids(Point)) == ([71, 72, 73], [1])
    assert phoenix.calls("GET /document/v2?") == []
    assert phoenix.calls("GET /point") == ["GET /point/v1?case_id=901&page=1"]


def test_a_killed_pull_goes_on_where_it_stopped(sqlite_store, phoenix, tosdr, start):
    phoenix.fail("GET /document/v2?id=73", lambda request: process.kill())
    process = start("pull")
    assert process.wait() == -9
    phoenix.requests.clear()
    tosdr("pull")
    assert phoenix.calls("GET /document/v2?") == ["GET /document/v2?id=73"]
    assert ids(Document) == [71, 72, 73]


def test_limited_pulls_add_up(sqlite_store, phoenix, tosdr):
    phoenix.add_point(73)
    assert "Documents remain" in tosdr("pull", "--limit", 2).stderr
    assert (ids(Document), ids(Point)) == ([71, 72], [])
    assert "Documents remain" not in tosdr("pull", "--limit", 1).stderr
    assert (ids(Document), ids(Point)) == ([71, 72, 73], [1])
