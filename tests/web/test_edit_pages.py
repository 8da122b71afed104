import json
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.files.uploadedfile import SimpleUploadedFile
from limits import parse
from playwright.sync_api import expect
from sample_corpus import TERMS, WAIVER, document
from selectolax.lexbor import LexborHTMLParser

from smallprint.jobs.diff import compare_waiting
from smallprint.render.edits import Piece, abridged
from smallprint.store.models import Change, Document, TextVersion
from smallprint.web import throttling
from smallprint.web.bounded import limits

OLD = """# Privacy

Last updated: 3 May 2024

## Logs

We keep server logs for 30 days.

## Models

We will not train our models on your content.

## Refunds

A refund is paid to the card that you used.
"""
CLAUSE = "You waive all moral rights in your content."
NEW = OLD.replace("30 days", "5 years").replace("will not", "will").replace("2024", "2025")
NEW = NEW.replace("A refund is paid to the card that you used.", "<b>&lt;i&gt;</b> " + CLAUSE)
ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture
def change(visitor, load, engine):
    """Give the second of two documents each text in turn."""

    def change(*texts):
        for text in texts:
            load(documents=[document(1), document(2, text, name="Privacy")])
        return list(compare_waiting(engine))[-1]

    return change


def texts(node, selector):
    return [each.text().strip() for each in node.css(selector)]


def assert_lists_the_edits(html):
    page = LexborHTMLParser(html)
    assert texts(page, ".edit > p:first-child")[0].startswith(
        "A promise was reversed, under “Models”"
    )
    assert texts(page, "del")[0] == "not"
    assert {"30 days", "5 years"} <= {*texts(page, "del, ins")}
    assert "2025" in texts(page, "details:not([open]) ins")[0]
    assert not page.css(".edit i")
    return page


def linked_quotes(visitor, page):
    """Follow each passage's link, and return the words that it leads to."""
    for link in (each.attributes["href"] for each in page.css(".passage a")):
        path, fragment = link.split("#")
        yield LexborHTMLParser(visitor.get(path).text).css_first(f"#{fragment}").text()


def test_pages_and_the_feed_list_edits_that_link_to_their_versions(visitor, change):
    stored = change(OLD, NEW)
    feed = ElementTree.fromstring(visitor.get("/changes/feed.atom").content)
    in_feed = assert_lists_the_edits(feed.findtext("entry/summary", "", ATOM))
    assert all(a.attributes["href"].startswith("http://testserver/") for a in in_feed.css("a"))
    for path in ("/changes/", "/services/1/changes/"):
        assert_lists_the_edits(visitor.get(path).text)
    change("Another text altogether, in which we promise you nothing at all.")
    page = assert_lists_the_edits(visitor.get(f"/changes/{stored.pk}/").text)
    assert page.text().count(CLAUSE) == 1
    assert list(linked_quotes(visitor, page))[:2] == [
        "We will not train our models on your content.",
        "We will train our models on your content.",
    ]


def test_links_survive_a_bot_wall_and_a_new_name(visitor, change):
    stored = change(OLD, "404 Not Found", NEW)
    Document.objects.update(name="Terms")
    page = LexborHTMLParser(visitor.get(f"/changes/{stored.pk}/").text)
    assert next(linked_quotes(visitor, page)) == "We will not train our models on your content."


def test_the_latest_change_comes_before_a_services_points(visitor, change):
    change(OLD, NEW)
    page = LexborHTMLParser(visitor.get("/services/1/").text)
    assert (texts(page, "h2")[0], texts(page, "del")[0]) == ("Latest change", "not")
    assert "See the whole change" in texts(page, "a")


def test_an_earlier_releases_entry_shows_its_cases_and_leads_to_its_edits(visitor, change):
    stored = json.loads(change(OLD, NEW).summary)
    del stored["edits"], stored["edit_count"], stored["names"]
    Change.objects.update(summary=json.dumps(stored))
    for path in ("/services/1/", "/changes/"):
        page = LexborHTMLParser(visitor.get(path).text)
        assert (CLAUSE in page.text(), page.css(".edit")) == (True, [])
    assert_lists_the_edits(visitor.get(page.css_first("a[href*='old=']").attributes["href"]).text)
    (entry,) = visitor.get("/api/v1/services/1/changes").json()["changes"]
    assert (entry["edits"], entry["edit_count"], entry["cases"][0]["case_id"]) == ([], None, 118)


def test_any_two_of_a_documents_versions_can_be_compared(visitor, change):
    change(OLD, "404 Not Found", NEW)
    form = LexborHTMLParser(visitor.get("/documents/2/versions/").text)
    new, wall, old = (option.attributes["value"] for option in form.css("[name=old] option"))
    other = Document.objects.get(public_id=1).current_id

    def compared(old, new):
        return visitor.get("/documents/2/versions/", {"old": old, "new": new})

    page = assert_lists_the_edits(compared(old, new).text)
    assert "will not train" in next(linked_quotes(visitor, page))
    assert "No edits." in compared(new, new).text
    assert [compared(key, new).status_code for key in (wall, other, "x")] == [422, 404, 404]
    assert visitor.get(f"/documents/2/versions/{other}/").status_code == 404
    Document.objects.update(status="deleted")
    assert visitor.get(f"/documents/2/versions/{old}/").status_code == 404


@pytest.mark.parametrize("light_characters", [limits.LIGHT_CHARACTERS, 0])
def test_a_visitor_compares_a_file_with_a_pasted_text(visitor, monkeypatch, light_characters):
    monkeypatch.setattr(limits, "LIGHT_CHARACTERS", light_characters)
    file = SimpleUploadedFile("old.md", OLD.replace("\n", "\r\n").encode("utf-16"))
    page = assert_lists_the_edits(
        visitor.post("/changes/compare/", {"old_file": file, "new_text": NEW}).text
    )
    assert (
        "will not train" in page.css_first(page.css_first(".passage a").attributes["href"]).text()
    )
    assert not TextVersion.objects.exists()


@pytest.mark.parametrize(
    ("new", "status", "message"),
    [
        (" ", 400, "For the later version, either choose one file or paste its text."),
        ("https://acme.example/terms", 400, "rather than a link"),
        ("404 Not Found", 422, "Nothing was compared. The later version:"),
    ],
)
def test_a_bad_version_is_named_and_nothing_typed_is_lost(visitor, new, status, message):
    response = visitor.post("/changes/compare/", {"old_text": TERMS, "new_text": new})
    assert response.status_code == status
    assert (message in response.text, WAIVER in response.text) == (True, True)


def test_comparisons_share_the_limits_of_checks(visitor, change, monkeypatch):
    (link,) = change(OLD, NEW).text_changes.values("before", "after")
    monkeypatch.setattr("smallprint.web.bounded.steps.MAX_SENTENCES", 5)
    monkeypatch.setattr(throttling.CHECKS, "rate", parse("2/minute"))
    for status in (422, 429):
        sent = visitor.post("/changes/compare/", {"old_text": OLD, "new_text": NEW})
        stored = visitor.get(f"/documents/2/versions/?old={link['before']}&new={link['after']}")
        assert (sent.status_code, stored.status_code) == (status, status)
    assert ("Retry-After" in sent, "Retry-After" in stored) == (True, True)


def test_the_api_gives_edits_with_offsets_into_their_versions(visitor, change):
    change(TERMS, OLD, NEW)
    answer = visitor.get("/api/v1/services/1/changes?limit=1").json()
    (latest,) = answer["changes"]
    assert (answer["total"], latest["edits"][0]["importance"]) == (2, "reversal")
    assert latest["edit_count"] == len(latest["edits"])
    for edit in latest["edits"]:
        for side, text in (("old", OLD), ("new", NEW)):
            if passage := edit[side]:
                assert text[passage["start"] : passage["end"]] == passage["quote"]
                assert passage["version_id"] == latest["documents"][0][f"{side}_version_id"]
                assert passage["document_id"] == 2
    assert visitor.get("/api/v1/services/9/changes").status_code == 404


def test_abridging_keeps_the_words_near_a_change():
    words = [str(number) for number in range(40)]
    line, change = " ".join(words), Piece("not", True)
    first, _, last = abridged([Piece(line, False), change, Piece(line, False)])
    assert (first.text.split(), last.text.split()) == (["…", *words[-10:]], [*words[:10], "…"])
    assert abridged([change]) == [change]


def test_the_pages_are_accessible_on_a_small_phone(browser, address, change):
    change(OLD, NEW)
    page = browser.new_page(base_url=address, viewport={"width": 320, "height": 568})

    def audit():
        results = Axe().run(page)
        assert results.violations_count == 0, page.url + results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

    page.goto("/services/1/changes/")
    page.get_by_role("link", name="Before:").first.click()
    expect(page.locator(".chosen")).to_contain_text("will not train")
    audit()
    page.get_by_role("link", name="All versions").click()
    page.get_by_role("button", name="Compare").click()
    page.get_by_text("Minor edits").click()
    audit()
    page.goto("/changes/compare/")
    audit()
    page.get_by_label("paste the text of the earlier").fill(OLD)
    page.get_by_label("paste the text of the later").fill(NEW)
    page.get_by_role("button", name="Compare").click()
    page.get_by_role("link", name="After:").first.click()
    expect(page.locator(".chosen")).to_be_in_viewport()
    audit()
