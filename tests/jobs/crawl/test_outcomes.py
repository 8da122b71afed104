import gzip
from datetime import timedelta

import pytest
from sample_corpus import TERMS
from servers import wait_until

from smallprint.batching import in_background
from smallprint.fetching import memory, politeness
from smallprint.jobs.crawl import page_reader, surveying
from smallprint.store.models import CrawledSite, Service
from smallprint.text.content import Content, RefusedError


def endless(request):
    request.reply(headers={"Content-Length": None})
    while True:
        request.wfile.write(b"<p>More</p>" * 1_000)


def test_every_site_gets_an_outcome_and_none_of_these_a_service(store, web, crawl, monkeypatch):
    monkeypatch.setattr(politeness, "MAX_PAGE_BYTES", 100_000)
    web.site("parked.example")
    web.home("parked.example", "Parked.example is for sale!", privacy="parked.example/privacy")
    web.redirect("sold.example/", "sedo.example/offer")
    web.page("sedo.example/offer", "<p>Make an offer</p>")
    web.page("cdn.example/", "<Error><Code>NoSuchKey</Code></Error>", 404)
    web.home("plain.example")
    web.site("private.example")
    web.page("private.example/robots.txt", "User-agent: Smallprint\nDisallow: /")
    web.page("patient.example/robots.txt", "User-agent: *\nCrawl-delay: 3600")
    web.page("walled.example/", status=403)
    web.page("broken.example/", status=500)
    web.redirect("loop.example/", "loop.example/")
    web.pages["endless.example/"] = endless
    web.page("bomb.example/", gzip.compress(bytes(10**6)), headers={"Content-Encoding": "gzip"})
    expected = {
        "parked.example": ("parked", "for sale"),
        "sold.example": ("parked", "sedo.example"),
        "cdn.example": ("no_policy", "No terms"),
        "plain.example": ("no_policy", "No terms"),
        "private.example": ("disallowed", "robots.txt"),
        "patient.example": ("disallowed", "3,600 seconds"),
        "walled.example": ("blocked", "403"),
        "broken.example": ("unreachable", "500"),
        "loop.example": ("unreachable", "redirects"),
        "endless.example": ("unreadable", "100,000 bytes"),
        "bomb.example": ("unreadable", "decompression"),
    }
    for name in ("broken", "loop"):
        web.page(f"www.{name}.example/", status=502)
    assert crawl(*expected) == {name: outcome for name, (outcome, _) in expected.items()}
    for site in CrawledSite.objects.all():
        assert expected[site.name][1] in site.cause
    assert not Service.objects.exists()
    assert [address for address in web.asked if "private" in address] == [
        "private.example/robots.txt"
    ]


def test_a_site_that_speaks_of_domains_is_not_parked(sqlite_store, web, crawl):
    web.site("names.example")
    words = "Thousands of domains for sale. Buy a domain today."
    web.home("names.example", words, terms="names.example/terms")
    assert crawl("names.example") == {"names.example": "added"}


def test_failures_are_tried_again_after_ever_longer_waits(sqlite_store, web, crawl):
    def wait():
        site = CrawledSite.objects.get()
        return site.retry_at - site.tried_at

    web.page("acme.example/robots.txt", status=500)
    web.page("www.acme.example/robots.txt", status=500)
    waits = []
    for early in (False, False, False, True):
        crawl("acme.example", retry_early=early)
        waits.append(wait())
    assert waits == [timedelta(hours=hours) for hours in (0, 1, 1, 24)]
    assert web.asked.count("acme.example/robots.txt") == 3
    web.pages.clear()
    web.site("acme.example")
    CrawledSite.objects.update(retry_at=CrawledSite.objects.get().tried_at)
    assert crawl("acme.example") == {"acme.example": "added"}


def test_the_guard_refuses_before_it_connects_and_ignores_the_proxy(
    sqlite_store, web, crawl, network
):
    network.names["inside.example"] = ["10.0.0.7"]
    outcomes = crawl("inside.example", "127.0.0.1:8000", "localhost", guarded=True)
    assert set(outcomes.values()) == {"not_public"}
    assert network.connections == web.asked == []


def test_an_unexpected_error_stops_only_its_site(sqlite_store, web, crawl, monkeypatch):
    monkeypatch.setattr(surveying, "is_parked", lambda start, _: 1 / ("b" in start.host) and False)
    web.site("a.example")
    web.site("b.example")
    assert crawl("a.example", "b.example") == {"a.example": "failed", "b.example": "added"}


def test_a_reader_that_takes_too_long_is_replaced(monkeypatch):
    readers, page = page_reader.PageReaders(), Content(data=TERMS.encode() * 60, name="terms")
    with monkeypatch.context() as patch:
        patch.setattr(page_reader, "MAX_SECONDS", 0)
        with pytest.raises(RefusedError, match="took too long"):
            readers.read(page, ["en"])
    document = readers.read(page, ["en"])
    readers.close()
    assert (document.status, document.text) == ("ok", TERMS * 60)


def test_a_page_is_still_read_if_the_one_before_it_ends_the_reader(monkeypatch):
    monkeypatch.setattr(page_reader, "READERS", 1)
    readers, page = page_reader.PageReaders(), Content(data=TERMS.encode(), name="terms")
    answer, children = page_reader._answer, []

    def crash_once(child):
        children.append(child)
        if len(children) == 1:
            wait_until(readers._readers[0]._sending.locked)
            child.kill()
            return None
        return answer(child)

    monkeypatch.setattr(page_reader, "_answer", crash_once)
    first = in_background(lambda: readers.read(page, ["en"]))
    wait_until(lambda: children)
    document = readers.read(page, ["en"])
    readers.close()
    assert (first.exception().status, document.text) == ("unreadable", TERMS)


def test_large_pages_wait_for_memory_and_small_ones_do_not():
    shared = memory.Memory()
    shared.take("largest", memory.OWN_BYTES + memory.SHARED_BYTES, 0)
    shared.take("largest", 1, 0)
    shared.take("other", memory.OWN_BYTES, 0)
    with pytest.raises(TimeoutError):
        shared.take("other", 1, 0)
    shared.release("largest")
    shared.take("other", 1, 0)


def test_many_small_sites_do_not_make_large_ones_take_turns():
    shared = memory.Memory()
    for small in range(2 * memory.SHARED_BYTES // memory.OWN_BYTES):
        shared.take(small, memory.OWN_BYTES, 0)
    shared.take("largest", memory.SHARED_BYTES // 2 + 2 * memory.OWN_BYTES, 0)
    shared.take("large", memory.SHARED_BYTES // 4, 0)
    with pytest.raises(TimeoutError):
        shared.take("too much", memory.SHARED_BYTES // 2, 0)
