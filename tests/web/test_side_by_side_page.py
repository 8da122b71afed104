import pytest
from axe_playwright_python.sync_playwright import Axe
from limits import parse
from playwright.sync_api import expect
from sample_corpus import WAIVER, document, point, service

from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.store.models import Service
from smallprint.store.planning import documents_with_work

OTHER = "We may close your account at any time.\n\nYou must be at least 16 years old to use it."


@pytest.fixture
def services(visitor, load, engine):
    load(
        services=[service(1), service(2, name="<i>Wick</i>"), *map(service, range(3, 8))],
        documents=[document(1), document(2, OTHER, service_id=2)],
        points=[point(1)],
    )
    list(run_locally(engine, scope := engine_scope(engine), documents_with_work(scope)))


def test_a_visitor_picks_services_on_a_phone_and_follows_a_cell(services, browser, address):
    with browser.new_context(base_url=address, viewport={"width": 320, "height": 568}) as context:
        page = context.new_page()
        page.goto("/services/1/")
        page.get_by_role("link", name="Compare with others").click()
        page.get_by_role("searchbox").fill("wick")
        page.get_by_role("button", name="Search").click()
        page.get_by_role("link", name="Add <i>Wick</i>").click()
        expect(page).to_have_url("/compare/?service=1&service=2")
        assert Axe().run(page).violations_count == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        first, second = page.locator("tr", has_text="class action").locator("td").all()
        expect(first).to_contain_text("reviewed")
        expect(second).to_contain_text("<i>Wick</i> Not found")
        first.get_by_role("link").click()
        expect(page.locator(".chosen")).to_have_text(WAIVER)


@pytest.mark.parametrize(
    ("ids", "status", "words"),
    [
        ([1, 1], 200, "Add at least one more"),
        ([1, 3], 200, "Service 3 has no documents"),
        ([1, 2, 99], 404, "is not in the store"),
        ([1, "x", "9" * 10, "9" * 99], 404, "is not in the store"),
        (range(1, 8), 400, "At most 6 services"),
    ],
)
def test_any_address_is_explained(visitor, services, ids, status, words):
    response = visitor.get("/compare/", {"service": list(ids)})
    assert (response.status_code, words in response.text) == (status, True)


def test_a_removed_service_is_not_shown_and_the_rate_is_limited(visitor, services, monkeypatch):
    monkeypatch.setattr("smallprint.web.views.side_by_side._RATE", parse("1/minute"))
    assert visitor.get("/compare/?service=1&service=2").status_code == 200
    assert "Retry-After" in visitor.get("/compare/?service=1&service=2").headers
    Service.objects.filter(public_id=2).update(status="deleted")
    assert "Wick" not in visitor.get("/compare/?service=1&service=2").text
