import threading
from datetime import date, timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone
from sample_corpus import point, tables
from selectolax.lexbor import LexborHTMLParser

from smallprint.store.models import DailyCount, Reason
from smallprint.store.review.decisions import approve, decline
from smallprint.store.writing import writing
from smallprint.web.charts import line_chart

URL = "/review/dashboard/"


def wait_for_the_count():
    for thread in threading.enumerate():
        if thread.name == "note-today":
            thread.join()


@pytest.fixture
def curator(sqlite_store):
    client = Client()
    client.force_login(User.objects.create(username="curator"))
    yield client
    wait_for_the_count()


def texts(response, selector):
    nodes = LexborHTMLParser(response.text).css(selector)
    return [" ".join(node.text(separator=" ").split()) for node in nodes]


def test_only_curators_see_it(sqlite_store):
    assert Client().get(URL).url == f"/login/?next={URL}"


def test_an_empty_store(curator):
    page = curator.get(URL)
    assert texts(page, "dt + dd") == ["0", "0", "–", "–"]
    assert len(texts(page, ".empty")) == 3


def test_the_numbers(curator, load):
    case = tables()["cases"][0] | {"title": "Fees &lt;script&gt;"}
    load(cases=[case], points=[point(id, "pending", ml_score=0.85) for id in range(1, 6)])
    for reviewer in ("first", "second"):
        approve(1, reviewer)
        decline(2, reviewer, Reason.WRONG)
    decline(3, "first", Reason.DUPLICATE)
    yesterday = timezone.now().date() - timedelta(days=1)
    DailyCount.objects.create(day=yesterday, pending=1_234, services=1, graded=0)
    page = curator.get(URL)
    assert texts(page, "dt + dd") == ["2", "0", "50%", "1.00"]
    assert {"All 1.00 2 of 2", "good Undefined 0 of 0", "0.80–0.90 50% 1 of 2"} < set(
        texts(page, "tr")
    )
    assert texts(page, ".long-labels td") == ["50%", "1 of 2"]
    assert texts(page, "details td") == ["2", "0", "1", "1,234", "0", "1"]
    assert not texts(page, "script, style, [style]")


def test_the_page_does_not_wait_for_a_writer(curator, load):
    load(points=[point(1, "pending")])
    with writing():
        assert texts(curator.get(URL), "dt + dd")[0] == "1"
        assert not DailyCount.objects.exists()
    wait_for_the_count()
    assert DailyCount.objects.get().pending == 1


def test_a_line_is_spaced_by_date_on_a_round_axis():
    chart = line_chart([(date(2026, 1, day), n) for day, n in ((1, 2_400), (2, 1_500), (5, 0))])
    assert [(mark.x, mark.y) for mark in chart.marks] == [(0, 20), (25, 50), (100, 100)]
    assert [label for _, label in chart.ticks] == ["0", "1k", "2k", "3k"]
    for share in (0, 100):
        assert line_chart([(date(2026, 1, 1), share)], "%").ticks[-1] == (0, "100%")
