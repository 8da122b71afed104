from collections import Counter

import pytest
from sample_corpus import TERMS

from smallprint.fetching.sources import Reader
from smallprint.jobs.adding import add_service
from smallprint.jobs.refreshing import KEPT, refresh, refreshable
from smallprint.store.models import Document

LONG_AGO, NOT_YET = "Mon, 05 Jan 2015 10:00:00 GMT", "Fri, 01 Jan 2100 10:00:00 GMT"


def refreshed():
    return sum(refresh(refreshable([]), Reader()), Counter())


@pytest.fixture
def publish(sqlite_store, site):
    def publish(text, header, value, condition, path="/terms"):
        def answer(request):
            is_known = request.headers[condition] == value
            answered.append(304 if is_known else 200)
            request.reply("" if is_known else f"<p>{text}</p>", answered[-1], {header: value})

        site.routes[path] = answer
        return answered

    answered = []
    return publish


@pytest.mark.parametrize(
    ("header", "values", "condition"),
    [
        ("ETag", ('W/"1"', '"2"'), "If-None-Match"),
        ("Last-Modified", (LONG_AGO, LONG_AGO.replace("10:", "11:")), "If-Modified-Since"),
    ],
)
def test_an_unchanged_page_is_not_sent_again(publish, site, header, values, condition):
    answered = publish(TERMS, header, values[0], condition)
    add_service("Lantern", Reader().read(site.redirect("/legal", "/terms")))
    assert refreshed() == {"unchanged": 1}
    publish("Back soon.", header, values[1], condition)
    assert refreshed() == refreshed() == {KEPT: 1}
    publish(TERMS, header, values[0], condition)
    assert refreshed() == {"unchanged": 1}
    assert not Document.objects.get().problem
    publish(TERMS.replace("waive", "keep"), header, values[1], condition)
    assert (refreshed(), refreshed()) == ({"changed": 1}, {"unchanged": 1})
    assert answered == [200, 304, 200, 200, 304, 200, 304]


def test_a_date_counts_only_once_its_second_is_over(publish, site):
    publish(TERMS, "Last-Modified", NOT_YET, "If-Modified-Since")
    add_service("Lantern", Reader().read(site.url("/terms")))
    publish(TERMS.replace("waive", "keep"), "Last-Modified", NOT_YET, "If-Modified-Since")
    assert refreshed() == {"changed": 1}


def test_a_frame_can_change_in_a_page_that_does_not(publish, site):
    page = '<h1>Terms of Service</h1><iframe src="/frame"></iframe>'
    publish(page, "ETag", '"1"', "If-None-Match")
    publish(TERMS, "ETag", '"1"', "If-None-Match", "/frame")
    add_service("Lantern", Reader().read(site.url("/terms")))
    publish(TERMS.replace("waive", "keep"), "ETag", '"2"', "If-None-Match", "/frame")
    assert refreshed() == {"changed": 1}
