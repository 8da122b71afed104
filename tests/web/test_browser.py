"""The pages in a real browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import DESKTOP, PHONE, showing, stored
from django.contrib.auth.models import User
from playwright.sync_api import expect
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, point
from servers import wait_until
from tiny_model import MIXED_TERMS, tiny_model_with_odds

from smallprint.cases import load_catalogue
from smallprint.jobs.audit import audit_quotes
from smallprint.jobs.diff import compare_waiting
from smallprint.store.models import Point, ReviewRules
from smallprint.store.review import decisions, editing
from smallprint.store.review.triage import triage_pending
from smallprint.web.users import set_password

PASSWORD = "a long passphrase"


@pytest.fixture
def address_of_serve(sqlite_store, background):
    server = background("serve", "--port", 0)
    return wait_until(lambda: re.search(r"http://\S+\d", server.stderr))[0]


@pytest.fixture
def sign_in(browser, sqlite_store, load, request):
    """A function that opens the queue of four Points, using the keyboard alone."""
    load(points=[point(id, "pending", ml_score=1 - id / 10) for id in range(1, 5)])
    decisions.change_rules(ReviewRules(pk=1, second_look_percent=0))
    address = request.getfixturevalue(getattr(request, "param", "address"))
    set_password(User(username="curator"), PASSWORD)
    problems = []

    def sign_in(**device):
        page = browser.new_context(base_url=address, **device).new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        page.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
        page.goto("/review/")
        expect(page.get_by_label("Name")).to_be_focused()
        page.keyboard.type("curator")
        page.keyboard.press("Tab")
        page.keyboard.type(PASSWORD + "\n")
        tab_to(page, page.get_by_role("link", name="Start reviewing"))
        page.keyboard.press("Enter")
        showing(page, 1)
        return page

    yield sign_in
    for context in browser.contexts:
        context.close()
    assert not problems


def tab_to(page, target):
    target.wait_for()
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("The keyboard cannot reach it")


@pytest.mark.parametrize("sign_in", ["address_of_serve"], indirect=True)
def test_reviewing_by_keyboard(sign_in):
    page = sign_in(**DESKTOP)
    for keys, then in [("a", 2), ("s", 3), ("d2", 4), ("u", 3), ("u", 2), ("1", 3)]:
        page.keyboard.type(keys)
        showing(page, then)
    stored("approved", "wrong", "pending", "pending")
    expect(page.get_by_text("may be a duplicate")).to_be_visible()
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type(SECOND_WAIVER)
    tab_to(page, page.get_by_role("button", name="Save"))
    page.keyboard.press("Enter")
    expect(page.locator(".context mark")).to_have_text(SECOND_WAIVER)
    page.keyboard.press("a")
    showing(page, 4)
    page.keyboard.press("3")
    expect(page.get_by_role("heading", level=1)).to_contain_text("end of this queue")
    stored("approved", "wrong", "approved", "better quote elsewhere")


def test_reviewing_by_swipes(sign_in):
    page = sign_in(**PHONE)
    touch = page.context.new_cdp_session(page)

    def swipe(selector, dx, dy):
        box = page.locator(selector).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + 12
        for step, kind in enumerate(["touchStart", "touchMove", "touchMove"]):
            finger = {"x": x + dx * step / 2, "y": y + dy * step / 2}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for selector, dx, dy, then in [
        (".context", 130, 0, 2),
        ("#said", 0, -90, 3),
        ("#said", 0, 70, 2),
    ]:
        swipe(selector, dx, dy)
        showing(page, then)
    swipe(".context", -130, 0)
    page.get_by_role("button", name="Duplicate").click()
    stored("approved", "duplicate", "pending", "pending")


def test_a_decision_that_is_not_saved_comes_back(sign_in):
    page = sign_in(**DESKTOP)
    page.route("**/decide/**", lambda route: route.abort(), times=1)
    page.keyboard.press("a")
    expect(page.locator("#said")).to_contain_text("cannot be reached")
    showing(page, 1)
    editing.edit(1, "other", 0, 117, SECOND_WAIVER, None, load_catalogue())
    page.keyboard.press("a")
    expect(page.locator("#said")).to_contain_text("just edited")
    expect(page.locator(".context mark")).to_have_text(SECOND_WAIVER)
    page.keyboard.press("a")
    stored("approved", "pending", "pending", "pending")


def test_selecting_text_adds_a_missed_point(sign_in):
    page = sign_in(**DESKTOP)
    page.goto("/documents/1/")
    page.get_by_text("We may close your account").select_text()
    expect(page.get_by_label("Quote")).to_have_value("We may close your account at any time.")
    page.get_by_label("Case").select_option("201")
    page.get_by_role("button", name="Send for review").click()
    expect(page.get_by_role("status")).to_contain_text("another curator")
    assert Point.objects.get(case=201).author == "curator"


def test_a_draft_is_marked_up_as_it_is_typed(sign_in):
    page, clause = sign_in(**DESKTOP), "You waive your moral rights in your <b>content</b>."
    page.clock.install()
    page.goto("/draft/")
    box, marks = page.get_by_label("Your draft"), page.locator("#marked mark")
    box.fill(f"Terms 🦊🦊\n\n{WAIVER}\n\n")
    expect(marks).to_have_text([WAIVER])
    page.route("**/draft/", lambda route: route.abort(), times=1)
    page.keyboard.type(clause)
    expect(page.locator("#state")).to_contain_text("out of date")
    page.clock.fast_forward(3_000)  # To the next try.
    expect(page.locator("#marked .blocker")).to_have_text(clause)
    page.keyboard.press("Control+Home")
    page.keyboard.type("Our ")
    expect(marks).to_have_text([WAIVER, clause])
    page.get_by_role("button", name=WAIVER).first.click()
    assert box.evaluate("b => b.value.slice(b.selectionStart, b.selectionEnd)") == WAIVER
    page.keyboard.press("Delete")
    expect(page.locator("#problems")).not_to_contain_text("class action")


def test_an_unsure_finding_is_one_click_away(sign_in, sqlite_store):
    page = sign_in(**PHONE)
    tiny_model_with_odds().save(sqlite_store / "model")
    page.goto("/")
    page.get_by_label("Or paste the text").fill(MIXED_TERMS)
    page.get_by_role("button", name="Check").click()
    link, quote = page.locator('a[href="#quote-117"]'), page.locator("#quote-117 .unsure")
    expect(page.locator(".letter")).to_have_text("C\N{EN DASH}D")
    expect(link).to_be_hidden()
    expect(quote).to_have_css("text-decoration-line", "none")
    page.get_by_text("Unsure findings (3)").click()
    link.click()
    expect(quote).to_be_in_viewport()
    expect(quote).to_have_css("text-decoration-line", "underline")
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


@pytest.mark.parametrize(
    "device",
    [DESKTOP | {"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}],
    ids=["desktop", "phone"],
)
def test_every_page_is_accessible_and_fits(sign_in, device, driftwood, load, engine):
    def audit():
        results = Axe().run(page)
        assert results.violations_count == 0, page.url + results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    page = sign_in(**device)
    decisions.approve(4, "first")
    decisions.decline(4, "second", decisions.Reason.WRONG)
    changed = TERMS.replace("close", "delete") + " You waive your moral rights."
    load(documents=[document(1, changed)], points=[point(5, quote="Terms of Service")])
    list(compare_waiting(engine))
    audit_quotes(engine, Point.objects.all(), lambda items, *_: items)
    triage_pending()
    review = (
        "?rating=bad points/1/ points/4/ services/ services/1/ disagreements/ rules/ dashboard/ "
        "triage/ audit/ auto-approval/?min_score=0.5&min_precision=0.5 retraining/ "
        "services/1/amend/ documents/1/remove/"
    )
    others = "/login/ /services/ /services/1/ /documents/1/ /changes/ /missing /"
    for path in [*(f"/review/{path}" for path in review.split()), *others.split()]:
        page.goto(path)
        audit()
    page.get_by_label("Or paste the text").fill(driftwood.read_text("utf-8") + "\n" + WAIVER)
    page.get_by_role("button", name="Check").click()
    page.locator('a[href="#quote-117"]').click()
    expect(page.locator("#quote-117")).to_be_in_viewport()
    audit()
    page.goto("/draft/")
    page.get_by_label("Your draft").fill(driftwood.read_text("utf-8"))
    page.locator("#route").wait_for()
    audit()
