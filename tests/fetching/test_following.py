"""Policies that a page keeps in a frame, a file or chapters."""

import logging
from collections import Counter

import forms
import pytest

from smallprint.fetching import following
from smallprint.fetching.sources import Reader
from smallprint.jobs.adding import add_service
from smallprint.jobs.refreshing import KEPT, refresh, refreshable
from smallprint.store.models import Document
from smallprint.text import limits
from smallprint.text.formats import web_page

ACME = "http://acme.example"
INTRO = "<h1>Privacy Policy</h1><p>This policy explains how we use your personal data.</p>"
CLAUSES = [
    "We collect your name, your email address and your IP address when you use our services.",
    "We may share your personal data with third parties, and we sell it to advertisers.",
    "You have the right to delete your account, and we retain your data for one year after that.",
]
POLICY = "<h1>Privacy Policy</h1>" + "".join(f"<p>{clause}</p>" for clause in CLAUSES)
ADDRESS = "Acme Ltd, 1 Mill Lane, Leeds"


def index(*hrefs):
    items = (f"<li><a href={href}>Chapter {n}</a>" for n, href in enumerate(hrefs, 1))
    return f"{INTRO}<ul>{''.join(items)}</ul>"


def read(address=f"{ACME}/p"):
    with Reader() as reader:
        return reader.read_address(address)[0].screened().document


@pytest.fixture
def acme(site, network):
    return network.add("acme.example", site)


@pytest.fixture
def chapters(acme):
    listing = index("/p/1", "/p/2", "/p/3", "/p/4")
    acme.serve("/p", listing)
    for n, clause in enumerate([*CLAUSES, ADDRESS], 1):
        acme.serve(f"/p/{n}", f"<nav>{listing.removeprefix(INTRO)}</nav><h1>{n}</h1><p>{clause}")
    return acme


def test_a_frame_on_another_host(acme, start_site, network):
    network.add("host.example", start_site()).serve("/7", POLICY)
    frames = "<iframe src=//host.example/7></iframe><iframe src=/video/1></iframe>"
    acme.serve("/p", INTRO + frames)
    document = read()
    assert (document.source, document.url) == (f"{ACME}/p", "http://host.example/7")
    assert CLAUSES[1] in document.text
    assert acme.paths == ["/p"]


def test_the_clauses_above_a_frame_are_kept(acme):
    acme.serve("/p", f"{INTRO}<p>We never give refunds.</p><iframe src=/privacy></iframe>")
    acme.serve("/privacy", POLICY)
    assert all(words in read().text for words in ("We never give refunds.", *CLAUSES))


@pytest.mark.parametrize(
    "body",
    [
        "<base href=/files/><a href=en.pdf>Download</a>",
        "<p><a href=/files/de.pdf>Deutsch</a> <a href=/files/en.pdf>English</a>",
        "<p><a href=/files/en.pdf>Privacy Policy</a> <a href=/a.pdf>Previous version</a>",
        "<p><a href=/old.pdf>Data (2024 edition, old)</a> <a href=/files/en.pdf>Data (90 KB)</a>",
        "<p><a href=/privacy/de>Deutsch</a> <a href=/privacy/fr>Français</a><p><a "
        "href=/files/en.pdf>PDF</a>",
        "<iframe src='/viewer.html?file=/files/en.pdf'></iframe>",
    ],
)
def test_a_pdf(acme, body):
    acme.serve("/p", INTRO + body)
    acme.serve("/files/en.pdf", forms.pdf(forms.paragraphs("\n\n".join(CLAUSES)), 1))
    document = read()
    assert (document.url, document.page_starts) == (f"{ACME}/files/en.pdf", (0,))


@pytest.mark.parametrize(
    "body",
    [
        "<p><a href=/a.pdf>Shops</a> <a href=/b.pdf>Hotels</a>",
        "<p><a href=/a>Terms of Use</a> <a href=/b>Cookie Policy</a>",
        index("//globex.example/1", "//globex.example/2"),
        "<iframe src=file:///policy.txt></iframe>",
        "<iframe src=/p></iframe>",
    ],
)
def test_nothing_is_fetched_on_a_guess(acme, network, body):
    acme.serve("/p", INTRO + body)
    assert (read().status, acme.paths, len(network.connections)) == ("not_a_policy", ["/p"], 1)


def test_chapters_are_joined_in_order_to_a_depth_of_two(chapters):
    chapters.serve("/p/2", index("/p/2a", "/p/2b", "/p/1"))
    chapters.serve("/p/2a", f"<p>{CLAUSES[1]}")
    chapters.serve("/p/2b", "<p>We use cookies for advertising.")
    document = read()
    said = [*CLAUSES[:2], "We use cookies for advertising.", CLAUSES[2], ADDRESS]
    assert [line for line in document.text.split("\n\n") if line[0] != "#"] == said
    assert (document.status, document.url) == ("ok", f"{ACME}/p")
    assert set(Counter(chapters.paths).values()) == {1}
    chapters.serve("/p/2b", index("/deep/1", "/deep/2"))
    assert read().status == "not_a_policy"
    assert "/deep/1" not in chapters.paths


@pytest.mark.parametrize(
    ("path", "body", "code", "status"),
    [
        ("/p/2", "", 500, "unreachable"),
        ("/p/2", "<h1>Page not found</h1>", 200, "not_a_policy"),
        ("/p/2", "<div id=root></div><script></script>", 200, "needs_javascript"),
        ("/robots.txt", "User-agent: *\nDisallow: /p/2", 200, "blocked"),
    ],
)
def test_one_missing_chapter_refuses_the_whole(chapters, path, body, code, status):
    chapters.serve(path, body, code)
    document = read()
    assert (document.status, document.text) == (status, None)
    assert f"at {ACME}/p/2, which could not be read" in document.message


def test_a_server_that_answers_every_address_with_the_index(acme):
    acme.fallback = lambda request: request.reply(index("/1", "/2"))
    assert "only an index" in read().message


def test_limits_on_count_and_size(chapters, monkeypatch):
    monkeypatch.setattr(following, "MAX_BYTES", 500)
    assert read().status == "too_large"
    chapters.requests.clear()
    chapters.serve("/p", index(*range(limits.MAX_PARTS + 1)))
    assert (read().status, chapters.paths) == ("too_large", ["/p"])


def test_discovery_keeps_the_pages_address_and_says_whose_policy_it_is(acme, network, caplog):
    network.add("globex.example", acme)
    acme.serve("/", "<footer><a href=//globex.example/p>Privacy</a></footer>")
    acme.serve("/p", INTRO + "<iframe src=/2026></iframe>")
    acme.serve("/2026", POLICY)
    with caplog.at_level(logging.INFO, "smallprint"):
        document = read("acme.example")
    assert (document.status, document.source) == ("ok", "http://globex.example/p")
    assert "is a policy of globex.example, where acme.example sends" in caplog.text


def test_refresh_is_stable_and_notices_a_chapters_change(store, chapters, monkeypatch):
    def refreshed():
        return sum(refresh(refreshable([]), reader), Counter())

    with Reader() as reader:
        add_service("Acme", reader.read(f"{ACME}/p"))
        assert refreshed() == {"unchanged": 1}
        join = web_page.join_blocks
        monkeypatch.setattr(web_page, "join_blocks", lambda blocks: f"{join(blocks)} End")
        monkeypatch.setattr(web_page, "VERSION", web_page.VERSION + 1)
        assert refreshed() == {"unchanged": 1}
        chapters.serve("/p/2", "", 500)
        assert refreshed() == {KEPT: 1}
        chapters.serve("/p/2", "<p>We never sell your personal data.")
        assert refreshed() == {"changed": 1}
    assert "We never sell" in Document.objects.get().current.text
