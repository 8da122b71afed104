import json
import re

from django.contrib.auth.models import User
from django.test import Client
from sample_corpus import SECOND_WAIVER, TERMS, document, point, tables

from smallprint.store.models import Point, Review

LAW = "These terms are governed by the laws of Ireland."


def test_triage_orders_anyones_backlog_and_decides_nothing(store, load, smallprint):
    (case,) = tables()["cases"]
    load(
        cases=[case, case | {"id": 163, "classification": "neutral"}],
        documents=[document(1, f"{TERMS}\n\n{LAW}")],
        points=[
            point(1, "pending", LAW, case_id=163, ml_score=1.0),
            point(2, "pending", "We may close your account at any time.", ml_score=0.99),
            point(3, "pending", SECOND_WAIVER),
            point(4, "pending", service_id=None, document_id=None, case_id=None),
            point(5, "declined"),
        ],
    )
    before = list(Point.objects.order_by("pk").values())
    rows = json.loads(smallprint("triage", "--format", "json").stdout)
    assert [(row["point_id"], row["duplicates"]) for row in rows] == [(3, [2]), (1, []), (4, [])]
    assert rows[0]["chance"] > 0.8
    assert (list(Point.objects.order_by("pk").values()), Review.objects.count()) == (before, 0)

    (curator := Client()).force_login(User.objects.create(username="curator"))
    assert "1 duplicate" in curator.get("/review/triage/").text
    address, dealt = "/review/next/?triaged=true", []
    while card := re.search(r'/points/(\d+)/.*data-next="(.*?)"', curator.get(address).text):
        dealt.append(int(card[1]))
        address = card[2].replace("&amp;", "&")
    assert dealt == [3, 1, 4, 2]
