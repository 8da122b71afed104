"""What a visitor sees in a real browser."""

import re
from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect
from sample_corpus import TERMS, WAIVER, document, service
from servers import wait_until

from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.render.html import to_html
from smallprint.store.models import Service
from smallprint.web.users import add_user

PASSWORD = "a long passphrase"
OUTLINED = """[...document.querySelectorAll("mark, span")]
    .filter((piece) => getComputedStyle(piece).outlineStyle === "solid")
    .map((piece) => piece.textContent).join("")"""


@pytest.fixture
def page(browser, address):
    errors = []
    with browser.new_context(base_url=address) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors


def check(page):
    page.goto("/")
    page.get_by_label("Or paste the text").fill(TERMS)
    page.get_by_role("button", name="Check").click()
    page.locator("#quote-117").wait_for()


def sign_in(page):
    page.get_by_label("Name").fill("curator")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_choosing_a_finding_outlines_its_whole_quote(page, monkeypatch, analyzer, tmp_path):
    """The first quote has two paragraphs, and the second lies inside it."""
    quotes = {117: f"{WAIVER}We may close your account", 201: "waive"}
    assemble = Engine.assemble

    def overlapping(*arguments, **options):
        report = assemble(*arguments, **options)
        text = report.documents[0].text
        spans = {
            117: {"start": text.index(WAIVER), "end": text.index(" at any time")},
            201: {"start": text.index("waive"), "end": text.index(" your right")},
        }
        return replace(report, findings=[replace(f, **spans[f.case_id]) for f in report.findings])

    monkeypatch.setattr(Engine, "assemble", overlapping)
    saved = tmp_path / "report.html"
    saved.write_text(to_html(analyzer.analyze_text(TERMS), load_catalogue()), "utf-8")
    for open_report in (lambda: check(page), lambda: page.goto(saved.as_uri())):
        open_report()
        for case_id, quote in quotes.items():
            page.locator(f'a[href="#quote-{case_id}"]').first.click()
            expect(page.locator(f"#quote-{case_id}:target")).to_be_in_viewport()
            wait_until(lambda quote=quote: page.evaluate(OUTLINED) == quote, 5)


def test_back_returns_to_each_report_even_after_signing_in(page, quietpost):
    add_user("curator", PASSWORD)
    check(page)
    page.get_by_role("link", name="Check another").click()
    page.get_by_label("Or files").set_input_files(quietpost)
    page.get_by_role("button", name="Check").click()
    page.locator("article a").first.click()
    page.get_by_role("link", name="Sign in").click()
    sign_in(page)
    page.wait_for_url("/review/")
    for steps, source in ((2, quietpost.name), (3, "Pasted text")):
        for _ in range(steps):
            page.go_back()
        expect(page.locator(".policy h2")).to_have_text(source)


def test_adding_goes_on_after_an_expired_sign_in(page):
    add_user("curator", PASSWORD)
    page.goto("/login/?next=/")
    sign_in(page)
    page.wait_for_url("/")
    check(page)
    Session.objects.all().delete()
    page.get_by_label("The service's name").fill("Driftwood")
    page.get_by_role("button", name="Add to the store").click()
    sign_in(page)
    expect(page.get_by_role("status")).to_contain_text("Added.")
    assert Service.objects.get().name == "Driftwood"


def test_a_draft_outlasts_a_reload_back_and_its_tab(page):
    def shows(tab, text):
        expect(tab.get_by_label("Your draft")).to_have_value(text)
        expect(tab.locator("#marked mark").first).to_have_text(WAIVER)

    page.goto("/draft/")
    page.get_by_label("Your draft").fill(TERMS)
    page.reload()
    shows(page, TERMS)
    page.get_by_role("link", name="Changes").click()
    page.go_back()
    shows(page, TERMS)
    other = page.context.new_page()
    other.goto("/draft/")
    shows(other, TERMS)
    other.get_by_label("Your draft").fill(WAIVER)
    page.reload()
    shows(page, TERMS)


def test_a_drafts_notices_are_in_sight(page):
    page.set_viewport_size({"width": 375, "height": 500})
    page.clock.install()
    page.goto("/draft/")
    box, notice = page.get_by_label("Your draft"), page.locator("#state")
    box.fill("https://driftwood.example/terms")
    expect(page.get_by_text("This is a link")).to_be_in_viewport()
    page.route("**/draft/", lambda route: route.fulfill(status=429))
    box.fill(TERMS)
    expect(notice).to_have_text(re.compile(r"^The marks are out of date\D+$"))
    for width, height in ((375, 500), (667, 320), (1280, 600)):
        page.set_viewport_size({"width": width, "height": height})
        box.evaluate("box => box.scrollIntoView()")
        expect(notice).to_be_in_viewport(ratio=0.99)
    page.context.clear_cookies()
    page.unroute("**/draft/")
    wait_until(lambda: page.clock.fast_forward(1_000) or page.locator("#marked mark").count(), 20)
    expect(notice).to_be_empty()


def test_the_form_offers_services_and_their_documents(page, load):
    load(services=[service(id) for id in range(1, 30)], documents=[document(1, WAIVER)])
    add_user("curator", PASSWORD)
    page.goto("/login/?next=/")
    sign_in(page)
    page.wait_for_url("/")
    check(page)
    page.get_by_label("The service's name").fill("service 1")
    expect(page.locator("datalist option")).to_have_count(10)
    page.get_by_label("Add Pasted text as").select_option("1")
    page.get_by_role("button", name="Add to the store").click()
    expect(page.get_by_role("status")).to_contain_text("is now the text of “Terms”")
