from collections import Counter

from sample_corpus import TERMS, document, service

from smallprint.fetching.sources import Reader
from smallprint.jobs.adding import add_service
from smallprint.jobs.refreshing import refresh, refreshable
from smallprint.store import amending
from smallprint.store.models import CrawledSite, Document, Domain, Service


def services():
    return {
        s.name: (set(s.url.split(",")), s.rank, s.documents.count()) for s in Service.objects.all()
    }


def test_domains_with_one_policy_address_are_one_service_and_a_template_is_not(store, web, crawl):
    web.site("acme.example")
    web.site("globex.example")
    web.redirect("old.example/", "acme.example/")
    web.home("shop.example", privacy="www.acme.example/privacy/?utm_source=shop")
    web.policy("www.acme.example/privacy/?utm_source=shop", "privacy")
    crawl("shop.example", "globex.example", "old.example", "acme.example", at_once=1)
    assert services() == {
        "acme.example": ({"shop.example", "old.example", "acme.example"}, 1, 2),
        "globex.example": ({"globex.example"}, 2, 2),
    }
    assert Domain.objects.count() == 4
    assert sum(refresh(refreshable([]), Reader()), Counter()) == {"unchanged": 4}


def test_a_platform_does_not_join_its_customers(sqlite_store, web, crawl):
    for name in "ab":
        web.site(f"{name}.example", privacy="platform.example/privacy")
    for name in "cd":
        web.site(f"{name}.example", terms=f"host.example/{name}", privacy="host.example/privacy")
    assert set(crawl(*(f"{name}.example" for name in "abcd")).values()) == {"added"}


def test_a_service_without_a_domain_is_known_by_its_name_and_policy(store, web, crawl, load):
    load(
        services=[service(1, name="Café Acme", url=None), service(2, name="Globex", url=None)],
        documents=[
            document(1, service_id=1, url=None, text=TERMS),
            document(2, service_id=2, url=None, text="We sell garden chairs."),
        ],
        points=[],
    )
    expected = {
        "cafe-acme.example": "same_service",
        "globex.example": "added",
        "initech.example": "added",
    }
    for host in expected:
        web.site(host)
    assert crawl(*expected) == expected
    acme = Service.objects.get(name="Café Acme")
    assert (acme.url, acme.rank, acme.documents.count()) == ("cafe-acme.example", 1, 1)


def test_add_names_a_crawled_service_once(sqlite_store, web, crawl):
    web.site("acme.example")
    crawl("acme.example")
    add_service("Acme", [], ["www.acme.example"])
    add_service("Acme Mail", [], ["acme.example"])
    assert {name: row[2] for name, row in services().items()} == {"Acme": 2, "Acme Mail": 0}


def test_a_stored_site_is_not_added_again(store, web, crawl, load):
    load(
        services=[
            service(1, name="Acme", url="https://WWW.Acme.example/, store.example/acme"),
            service(2, name="Globex", url=None),
            service(3, name="Spam", url="spam.example", status="deleted"),
        ],
        documents=[document(1, service_id=2, url="https://legal.example/privacy#top")],
        points=[],
    )
    for name in ("acme", "store", "spam"):
        web.site(f"{name}.example")
    web.site("globex.example", terms="legal.example/terms", privacy="legal.example/privacy")
    web.redirect("old.example/", "acme.example/")
    assert crawl("acme.example") == {"acme.example": "stored"}
    assert web.asked == []
    assert crawl("globex.example", "store.example", "spam.example", "old.example") == {
        "acme.example": "stored",
        "globex.example": "same_service",
        "store.example": "added",
        "spam.example": "added",
        "old.example": "same_service",
    }
    assert services()["Globex"] == ({"globex.example"}, 1, 1)


def test_what_was_added_or_removed_by_hand_stands(sqlite_store, web, crawl):
    web.site("acme.example")
    web.site("globex.example")
    acme, _ = add_service("Acme", Reader().read("acme.example"), ["acme.example"])
    add_service("Globex", Reader().read("http://globex.example/terms"))
    amending.remove(acme, "curator")
    assert crawl("acme.example", "globex.example") == {
        "acme.example": "stored",
        "globex.example": "same_service",
    }
    assert "removed" in CrawledSite.objects.get(name="acme.example").cause
    assert Service.objects.count() == 2


def test_a_newer_list_changes_ranks_without_a_request(sqlite_store, web, crawl):
    web.site("a.example")
    web.site("b.example")
    crawl("a.example", "b.example")
    web.asked.clear()
    crawl("b.example", "a.example")
    assert dict(Service.objects.values_list("name", "rank")) == {"a.example": 2, "b.example": 1}
    assert web.asked == []


def test_a_policy_that_failed_is_added_by_a_later_crawl(sqlite_store, web, crawl):
    web.site("acme.example")
    web.page("acme.example/terms", status=500)
    assert crawl("acme.example") == {"acme.example": "incomplete"}
    web.site("acme.example")
    assert crawl("acme.example") == {"acme.example": "added"}
    assert [d.name for d in Document.objects.order_by("pk")] == ["Privacy Policy", "Terms"]
    assert Service.objects.count() == 1
