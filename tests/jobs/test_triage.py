import json
import re

from django.contrib.auth.models import User
from django.test import Client
from sample_corpus import SECOND_WAIVER, TERMS, document, point, tables

from smallprint.cases import load_catalogue
from smallprint.store.models import Point, Reason, Review
from smallprint.store.review import decisions, editing
from smallprint.store.review.triage import triage_pending, triaged

LAW = "These terms are governed by the laws of Ireland."


def sign_in():
    (curator := Client()).force_login(User.objects.create(username="curator"))
    return curator


def deal(curator):
    address = "/review/next/?triaged=true"
    while card := re.search(r'/points/(\d+)/.*data-next="(.*?)"', curator.get(address).text):
        yield int(card[1])
        address = card[2].replace("&amp;", "&")


def order():
    return list(triaged().values_list("public_id", "triage__duplicate_of__public_id"))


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

    curator = sign_in()
    assert "1 duplicate" in curator.get("/review/triage/").text
    assert list(deal(curator)) == [3, 1, 4, 2]


def test_a_point_without_a_quote_leads_nothing(sqlite_store, load):
    unquoted = [point(1, "pending", case_id=201) | {"quote_text": None}, point(2, "pending", " ")]
    (case,) = tables()["cases"]
    load(cases=[case, case | {"id": 201}], points=[*unquoted, point(3, "pending")])
    triage_pending()
    assert order() == [(3, None), (1, None), (2, 3)]


def test_a_duplicate_takes_over_from_its_leader(store, load):
    (case,) = tables()["cases"]
    load(
        cases=[case, case | {"id": 163, "classification": "neutral"}],
        points=[point(id, "pending", case_id=163 if id == 4 else 117) for id in range(1, 5)],
    )
    triage_pending()
    curator = sign_in()
    dealing = deal(curator)
    assert [next(dealing), next(dealing)] == [1, 4]
    decisions.decline(1, "curator", Reason.BETTER_QUOTE)
    assert order() == [(2, None), (4, None), (3, 2)]
    assert list(dealing) == [2, 3]
    decisions.undo(1, "curator")
    assert order() == [(1, None), (4, None), (2, 1), (3, 1)]
    editing.edit(1, "curator", 0, 163, SECOND_WAIVER, None, load_catalogue())
    assert order() == [(2, None), (1, None), (3, 2), (4, 1)]
    load(points=[point(2, "declined")])
    page = curator.get("/review/triage/").text
    assert (re.findall(r"Repeats <.*?>Point (\d)", page), "out of place" in page) == (["1"], True)
