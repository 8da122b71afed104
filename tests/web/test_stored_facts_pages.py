import pytest
from browsing import PHONE
from sample_corpus import TERMS, WAIVER, document
from selectolax.lexbor import LexborHTMLParser

from smallprint.jobs.facts import update_facts
from smallprint.store.models import Document
from smallprint.web.quote_links import quote_link

AGE = "You must be at least 16 years old to use the service."
TEXT = f"{TERMS}\n\n{AGE}"


@pytest.fixture
def lantern(visitor, load):
    load(documents=[document(1, TEXT), document(2, name="Cookies")])
    update_facts(Document.objects.get(public_id=1).pk)


def quote_at(visitor, link):
    address, anchor = link.split("#")
    return LexborHTMLParser(visitor.get(address).text).css_first(f"#{anchor}").text()


@pytest.mark.parametrize("page", ["/services/1/", "/documents/1/"])
def test_each_fact_is_unreviewed_and_leads_to_its_quote(visitor, lantern, page):
    facts = LexborHTMLParser(visitor.get(page).text).css_first("#facts")
    (link,) = facts.css("dd a")
    assert "not reviewed" in facts.text()
    assert (facts.css_first("dt").text(), link.text()) == ("Minimum age", "16")
    assert quote_at(visitor, link.attributes["href"]) == AGE
    assert ("Not yet read for Facts: Cookies." in facts.text()) == (page == "/services/1/")


def test_on_a_phone_the_facts_come_before_the_points(lantern, browser, address):
    with browser.new_context(base_url=address, **PHONE) as context:
        page = context.new_page()
        page.goto("/services/1/")
        facts, points = (page.get_by_role("heading", name=name) for name in ("Facts", "Approved"))
        assert facts.bounding_box()["y"] < points.bounding_box()["y"]


def test_the_api_gives_facts_until_their_document_is_removed(visitor, lantern):
    service = visitor.get("/api/v1/services/1").json()
    (fact,) = service["facts"]
    assert (fact["kind"], fact["value"], fact["reviewed"]) == ("minimum_age", 16, False)
    assert TEXT[fact["start"] : fact["end"]] == fact["quote"] == quote_at(visitor, fact["link"])
    assert service["waiting_for_facts"] == [2]
    Document.objects.filter(public_id=1).update(status="deleted")
    assert visitor.get("/api/v1/services/1").json()["facts"] == []
    assert "Minimum age" not in visitor.get("/services/1/").text


def test_a_link_can_lead_to_any_span(visitor, lantern):
    start = TEXT.index(WAIVER)
    assert quote_at(visitor, quote_link(1, start, start + len(WAIVER))) == WAIVER
    for odd in ("9-3", "5-999999999", "x", "1-" + "9" * 5000):
        assert visitor.get("/documents/1/", {"quote": odd}).status_code == 200
