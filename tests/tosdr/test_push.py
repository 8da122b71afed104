import csv

import pytest
from tosdr.phoenix import KEY, SOLD, TEXT, TRACKED, USER

from smallprint.cases import load_catalogue
from smallprint.store.models import FIRST_LOCAL_ID, Document, Point, Reason, Service, Submission
from smallprint.store.review import audit, decisions


@pytest.fixture(autouse=True)
def _pulled(sqlite_store, tosdr):
    tosdr("pull")


def sent(phoenix):
    ours = (point for point in phoenix.points if "user_id" in point)
    return [(point["document_id"], point["case_id"]) for point in ours]


def test_a_reopened_point_is_not_offered(tosdr, offer):
    id = offer(71).public_id
    decisions.approve(id, "curator")
    audit.reopen(id, "curator", load_catalogue())
    assert tosdr("push").stdout == ""


def test_without_confirmation_it_only_lists(phoenix, tosdr, offer, monkeypatch):
    monkeypatch.delenv("PHOENIX_API_KEY")
    Service.objects.update(name="Acme\x1b[2J")
    offer(71)
    offer(72, score=0.8)
    assert tosdr("push").stdout == f"{FIRST_LOCAL_ID} 0.900 Acme\ufffd[2J (9), Case 900: {SOLD}\n"
    assert (phoenix.calls("POST"), Submission.objects.count()) == ([], 0)


@pytest.mark.parametrize("slashed", [False, True])
def test_a_point_has_the_offsets_of_the_backends_first_occurrence(phoenix, tosdr, offer, slashed):
    offer(71)
    phoenix.slashed, phoenix.documents[71]["text"] = slashed, (text := f"New 🦊. {TEXT}")
    tosdr("push", "--yes")
    assert phoenix.points == [
        {
            "id": 1,
            "status": "pending",
            "case_id": 900,
            "user_id": USER,
            "document_id": 71,
            "service_id": 9,
            "source": "https://docs.example/71",
            "analysis": "Created by Docbot version m1",
            "quote_text": SOLD,
            "quote_start": text.index(SOLD),
            "quote_end": text.index(SOLD) + len(SOLD),
            "docbot_version": "m1",
            "ml_score": 0.9,
        }
    ]
    assert {each.command for each in phoenix.requests if each.headers["apikey"] == KEY} == {"POST"}


def test_the_best_go_first_and_one_per_service_and_case(phoenix, tosdr, offer):
    offer(71, score=0.7)
    offer(72, score=0.8)
    offer(73, score=0.9, level="strong")
    offer(73, 901, score=0.95, level="possible")
    tosdr("push", "--confirm", "--limit", 1)
    assert sent(phoenix) == [(73, 900)]
    tosdr("push", "--confirm")
    assert sent(phoenix) == [(73, 900), (72, 900)]
    phoenix.points.clear()
    tosdr("push", "--confirm", "--min-level", "possible")
    assert sent(phoenix) == [(73, 901)]


def test_only_our_pending_points_on_tosdrs_documents_go(phoenix, tosdr, offer):
    decisions.approve(offer(71).public_id, "first")
    Point.objects.filter(pk=offer(71, 901).pk).update(offer=None)
    offer(72), offer(73)
    Document.objects.filter(public_id=72).update(public_id=FIRST_LOCAL_ID)
    Service.objects.filter(public_id=10).update(status="deleted")
    assert "Points: none." in tosdr("push", "--confirm").stderr


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        (lambda it: it.add_point(72, status="approved"), "for a service and Case that have"),
        (lambda it: it.add_point(None, service_id=9), "for a service and Case that have"),
        (lambda it: (it.add_document(75, 9), it.add_point(75)), "for a service and Case that have"),
        (lambda it: it.add_point(72, status="declined"), "declined there before"),
        (lambda it: it.add_point(71, 900, "declined", "data.</p>\n<p>We"), "declined there before"),
        (lambda it: it.add_document(71, 9, "All new."), "no longer in ToS;DR's text"),
        (lambda it: it.add_document(71, 10), "on a document that has moved"),
        (lambda it: it.documents.pop(71), "on a document that is gone"),
        (lambda it: it.add_point(71, 900, "declined", TRACKED), "sent"),
        (lambda it: it.add_point(71, status="draft"), "sent"),
        (lambda it: it.add_point(73), "sent"),
    ],
)
def test_what_the_backend_has_now_decides(phoenix, tosdr, offer, change, outcome):
    offer(71)
    change(phoenix)
    assert f"Points: 1 {outcome}" in tosdr("push", "--confirm").stderr
    assert sent(phoenix) == [(71, 900)] * (outcome == "sent")


def test_a_point_comes_back_as_itself_and_its_decline_frees_the_place(phoenix, tosdr, offer):
    first = offer(71)
    offer(72, quote=TRACKED, score=0.8)
    tosdr("push", "--confirm")
    phoenix.points[0]["status"] = "declined"
    tosdr("pull")
    assert Point.objects.values_list("public_id", "status").get(pk=first.pk) == (1, "declined")
    tosdr("push", "--confirm")
    assert sent(phoenix) == [(71, 900), (72, 900)]


def test_decisions_are_written_as_a_spreadsheet(tosdr, offer, tmp_path):
    wrong, undone = offer(71), offer(73)
    Service.objects.update(name="=acme")
    decisions.decline(wrong.public_id, "first", Reason.WRONG)
    decisions.approve(undone.public_id, "bo")
    decisions.undo(undone.public_id, "bo")
    tosdr("decisions", "--out", path := tmp_path / "decisions.csv")
    assert list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) == [
        {
            "point_id": str(FIRST_LOCAL_ID),
            "status": "declined",
            "reason": "wrong",
            "reviewer": "first",
            "decided_at": str(wrong.reviews.get().created_at),
            "service_id": "9",
            "service": "'=acme",
            "document_id": "71",
            "case_id": "900",
            "case": "Case 900",
            "quote": SOLD,
        }
    ]


def test_other_languages_are_sent_only_if_asked_for(phoenix, tosdr, offer):
    offer(71).document.versions.update(language="fr")
    tosdr("push", "--yes")
    assert sent(phoenix) == []
    tosdr("push", "--yes", "--all-languages")
    assert sent(phoenix) == [(71, 900)]
