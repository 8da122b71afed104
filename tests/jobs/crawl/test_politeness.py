import time
from datetime import timedelta

from smallprint.jobs.crawl import surveying
from smallprint.store.models import CrawledSite


def hosted(web, count):
    for n in range(count):
        web.site(
            f"s{n}.example", terms=f"host.example/{n}/terms", privacy=f"host.example/{n}/privacy"
        )
    return [f"s{n}.example" for n in range(count)]


def test_a_host_of_many_policies_is_asked_in_turn_and_waiting_times_nobody_out(
    sqlite_store, web, crawl, site, monkeypatch
):
    monkeypatch.setattr(surveying, "SECONDS_FOR_POLICIES", 3)
    web.page("host.example/robots.txt", "User-agent: *\nCrawl-delay: 0.3")
    web.latency = 0.02
    assert set(crawl(*hosted(web, 6)).values()) == {"added"}
    assert len(web.pauses("host.example")) == 12
    assert min(web.pauses("host.example")) >= 0.3
    assert {
        request.headers["User-Agent"][:11] for request in site.requests if request.command == "GET"
    } == {"Smallprint/"}


def test_retry_after_keeps_every_site_away_from_the_host(sqlite_store, web, crawl):
    def refuse_once(request):
        refused.append(time.monotonic())
        web.policy("host.example/0/terms", "terms")
        request.reply(status=429, headers={"Retry-After": 1})

    refused, sites = [], hosted(web, 4)
    web.pages["host.example/0/terms"] = refuse_once
    assert set(crawl(*sites).values()) == {"added"}
    later = [start for start, _ in web.spans["host.example"] if start > refused[0]]
    assert min(later) - refused[0] >= 1


def test_a_long_retry_after_outlasts_the_crawl(sqlite_store, web, crawl):
    web.page("acme.example/", status=503, headers={"Retry-After": 7_200})
    assert crawl("acme.example") == {"acme.example": "rate_limited"}
    crawl("acme.example", retry_early=True)
    assert web.asked == ["acme.example/robots.txt", "acme.example/"]
    site = CrawledSite.objects.get()
    assert timedelta(hours=1.99) < site.retry_at - site.tried_at <= timedelta(hours=2)
