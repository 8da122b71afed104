import json

import pytest
from django.utils import timezone

from smallprint.store import texts
from smallprint.store.models import Document


def examine(document_id, cases, model="m1", status="ok", **record):
    examination, _ = Document.objects.get(public_id=document_id).current.examinations.get_or_create(
        model=model, defaults={"status": status, "created_at": timezone.now()}
    )
    for case_id in cases:
        examination.records.create(case_id=case_id, **record)


def pairs(phoenix):
    return [(record["document_id"], record["case_id"]) for record in phoenix.records]


def test_records_are_the_latest_of_tosdrs_own_texts(store, phoenix, tosdr):
    phoenix.documents[71]["text_version"] = "3"
    phoenix.add_document(74, 10)
    tosdr("pull")
    examine(71, [901], model="m0")
    examine(71, [900], start=0, end=5, score=0.9)
    examine(71, [900], start=5, end=9, score=0.2, off_limits="abc")
    examine(72, [900], status="empty")
    examine(74, [900], status="failed")
    examine(73, [900])
    refreshed = Document.objects.get(public_id=73)
    texts.make_current(refreshed, texts.keep_version(refreshed, "Fetched here."))
    examine(73, [900])
    for _ in range(2):
        tosdr("push", "--confirm")
    shared = {"case_id": 900, "docbot_version": "m1"}
    span = {"char_start": 5, "char_end": 9, "ml_score": 0.2}
    assert phoenix.records == [
        {"document_id": 71, "text_version": "3", **shared, **span},
        {"document_id": 72, "text_version": None, **shared},
    ]


@pytest.mark.usefixtures("sqlite_store")
def test_a_record_waits_for_its_point(phoenix, tosdr, offer):
    tosdr("pull")
    offer(71)
    examine(71, [900, 901])
    tosdr("push", "--confirm", "--limit", 0)
    assert pairs(phoenix) == [(71, 901)]
    tosdr("push", "--confirm")
    assert pairs(phoenix) == [(71, 901), (71, 900)]
    assert phoenix.calls("POST")[1:] == ["POST /point/v1", "POST /docbotrecord/v1"]


@pytest.mark.usefixtures("sqlite_store")
def test_records_go_in_batches_up_to_the_cap(phoenix, tosdr):
    tosdr("pull")
    examine(71, range(60))
    examine(72, range(60))
    assert "Records: up to 120 to send." in tosdr("push").stderr
    assert "Records: 70 sent." in tosdr("push", "--confirm", "--record-limit", 70).stderr
    posts = [request for request in phoenix.requests if request.command == "POST"]
    assert [len(json.loads(post.body)["records"]) for post in posts] == [50, 20]
    phoenix.fail("POST", 502)
    tosdr("push", "--confirm")
    assert sorted(pairs(phoenix)) == [(id, case_id) for id in (71, 72) for case_id in range(60)]
