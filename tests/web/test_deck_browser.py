"""No decision is lost or made unseen."""

import pytest
from browsing import DESKTOP, PHONE, showing, stored
from playwright.sync_api import expect
from sample_corpus import SECOND_WAIVER, WAIVER, document, point, tables

from smallprint.cases import load_catalogue
from smallprint.store.models import ReviewRules
from smallprint.store.review import decisions, editing


@pytest.fixture
def deck(browser, address, curator, load):
    """A function that opens the first of four Points."""
    load(points=[point(id, "pending", ml_score=1 - id / 10) for id in range(1, 5)])
    decisions.change_rules(ReviewRules(pk=1, second_look_percent=0))
    errors = []

    def deck(device=DESKTOP):
        context = browser.new_context(base_url=address, **device)
        session = curator.cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto("/review/next/")
        showing(page, 1)
        return page

    yield deck
    for context in browser.contexts:
        context.close()
    assert not errors


def press(page, *steps):
    """Each step is a key and the Point that it leads to."""
    for key, then in steps:
        page.keyboard.press(key)
        showing(page, then)


def button(page, name):
    return page.get_by_role("button", name=name)


def test_every_decision_that_is_not_saved_comes_back(deck):
    page, held = deck(), []
    page.route("**/decide/**", lambda route: route.abort() if held else held.append(route))
    press(page, ("a", 2), ("1", 3), ("a", 4))
    page.wait_for_timeout(550)
    held[0].fulfill(status=500)
    showing(page, 1)
    page.keyboard.press("2")  # This was meant for Point 4.
    expect(page.locator("#said")).to_contain_text("2 more not saved")
    page.unroute("**/decide/**")
    page.reload()
    expect(page.locator("#said")).to_contain_text("The server failed. 2 more not saved")
    press(page, ("a", 2), ("1", 3), ("s", 4))
    # A decision that was saved does not come back, even if the server's answer is lost.
    page.route("**/decide/**", lambda route: route.fetch() and route.abort(), times=1)
    page.keyboard.press("a")
    expect(page.get_by_role("heading", level=1)).to_contain_text("end of this queue")
    stored("approved", "wrong", "pending", "approved")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["click", "tap"])
def test_a_double_click_or_key_decides_one_point(deck, device):
    page = deck(device)
    box = button(page, "Approve").bounding_box()
    hit = page.touchscreen.tap if device is PHONE else page.mouse.click
    hit(box["x"] + 20, box["y"] + 20)
    showing(page, 2)
    hit(box["x"] + 24, box["y"] + 20)
    page.keyboard.type("11")
    showing(page, 3)
    stored("approved", "wrong", "pending", "pending")


def test_an_edit_is_of_the_card_on_show_as_it_is_now(deck):
    page = deck()
    quote = page.get_by_role("textbox", name="Quote")
    page.keyboard.press("e")
    quote.fill("close your account")
    page.keyboard.press("Escape")
    press(page, ("s", 2))
    page.get_by_text("What the Case means").select_text()
    page.keyboard.press("e")
    expect(quote).to_have_value(WAIVER)
    quote.fill("We sing")
    button(page, "Save").press("Enter")
    expect(page.locator("#said")).to_contain_text("not in the document")
    expect(quote).to_have_value("We sing")
    editing.edit(2, "other", 0, 117, SECOND_WAIVER, None, load_catalogue())
    button(page, "Save").press("Enter")
    expect(page.locator("#said")).to_contain_text("just edited")
    expect(page.locator(".context mark")).to_have_text(SECOND_WAIVER)
    expect(page.get_by_text("The quote was:")).to_contain_text(WAIVER)
    page.locator(".context").get_by_text("We may close your account").select_text()
    page.keyboard.press("e")
    button(page, "Save").press("Enter")
    expect(page.locator(".context mark")).to_contain_text("We may close your account")


def test_a_change_of_case_keeps_the_place_in_the_queue(deck):
    page = deck()
    page.keyboard.press("e")
    page.get_by_role("combobox", name="Case").select_option("339")
    button(page, "Save").press("Enter")
    expect(page.get_by_text("No score")).to_be_visible()
    press(page, ("a", 2), ("u", 1))
    page.reload()
    press(page, ("s", 2), ("s", 3), ("s", 4), ("s", 1))
    page.keyboard.press("s")
    expect(page.get_by_role("heading", level=1)).to_contain_text("end of this queue")


def test_undo_outlasts_back_and_someone_elses_edit(deck):
    decisions.change_rules(ReviewRules(pk=1, bad=2))
    page = deck()
    press(page, ("1", 2), ("a", 3))
    expect(page.locator("#said")).to_contain_text("further approval")
    editing.edit(2, "other", 0, 117, SECOND_WAIVER, None, load_catalogue())
    page.get_by_role("link", name="Terms", exact=True).click()
    page.go_back()
    press(page, ("u", 2))
    expect(page.locator("#said")).to_contain_text("has been edited")
    press(page, ("u", 1))
    stored("pending", "pending", "pending", "pending")


def test_a_small_screen_shows_the_heading_the_quote_and_every_button(deck, load):
    filler = "We explain our service in plain words, and at some length. " * 12
    title = "You waive your right to take part in a class action, or in any other joint action"
    load(
        cases=[tables()["cases"][0] | {"title": title}],
        documents=[document(1, f"{filler}\n\n{WAIVER} {SECOND_WAIVER}\n\n{filler}")],
        points=[point(5)],
    )
    editing.edit(1, "other", 0, 117, f"{WAIVER} {SECOND_WAIVER}", None, load_catalogue())
    page = deck(PHONE)
    for width, height in [(320, 568), (568, 320), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        for selector in ["#card h1", ".context mark", *(f"[data-key={key}]" for key in "desua")]:
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
        quote, bar = (page.locator(s).bounding_box() for s in (".context mark", "#controls"))
        assert quote["y"] + quote["height"] <= bar["y"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        button(page, "Edit").tap()
        expect(button(page, "Save")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".context mark")).to_be_in_viewport()


def test_a_double_click_sends_one_form(deck):
    """The second click would otherwise reach the next page, where the same button unmarks."""
    page = deck()
    page.goto("/review/services/1/")
    page.evaluate("sent = 0; addEventListener('submit', e => { e.preventDefault(); sent += 1 })")
    button(page, "Mark as comprehensively reviewed").dblclick()
    assert page.evaluate("sent") == 1


def test_an_edit_outlasts_an_expired_sign_in(deck):
    page = deck()
    cookies = page.context.cookies()
    page.keyboard.press("e")
    page.locator("[name=quote]").fill(SECOND_WAIVER)
    page.context.clear_cookies(name="sessionid")
    button(page, "Save").click()
    expect(page.locator("#said")).to_contain_text("sign in again")
    page.reload()
    page.context.add_cookies(cookies)
    page.goto("/review/points/1/")
    expect(page.locator("[name=quote]")).to_have_value(SECOND_WAIVER)
    button(page, "Save").click()
    expect(page.locator(".context mark")).to_have_text(SECOND_WAIVER)
