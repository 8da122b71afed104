from collections import Counter

import pytest
from sample_corpus import TERMS, WAIVER, document, point
from tiny_languages import FRENCH, GERMAN

from smallprint.fetching.sources import Reader
from smallprint.jobs.adding import add_service
from smallprint.jobs.refreshing import KEPT, refresh, refreshable
from smallprint.store.models import Document, Point, Service, TextVersion
from smallprint.text.formats import web_page


def page(text):
    return "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n"))


def refreshed():
    with Reader() as reader:
        return sum(refresh(refreshable([]), reader), Counter())


@pytest.fixture
def serve(store, site):
    def serve(body, status=200):
        site.serve("/terms", body, status)
        return refreshed()

    with Reader() as reader:
        add_service("Lantern", reader.read(site.serve("/terms", page(TERMS))))
    return serve


def test_a_french_page_is_followed_while_it_stays_french(store, site):
    with Reader() as reader:
        add_service("Lanterne", reader.read(site.serve("/cgu", page(FRENCH))))
    site.serve("/cgu", page(FRENCH + " Nous pouvons fermer votre compte."))
    assert refreshed() == {"changed": 1}
    site.serve("/cgu", page(GERMAN * 2))
    assert refreshed() == {KEPT: 1}
    assert "now in German, and was in French" in Document.objects.get().problem


def test_good_text_is_never_replaced_by_bad(serve):
    for body, status in [
        ("<title>Just a moment...</title><script></script>", 200),
        ("<p>Back soon.</p>", 200),
        ("<h1>Page not found</h1>", 200),
        ("", 200),
        (page(TERMS + " More."), 500),
    ]:
        assert serve(body, status) == {KEPT: 1}
        assert Document.objects.get().problem
    assert TextVersion.objects.get().text == TERMS
    assert serve(page(TERMS)) == {"unchanged": 1}
    assert not Document.objects.get().problem


def test_layout_links_and_the_extractor_make_no_version(serve, monkeypatch):
    linked = page(TERMS).replace("your right", "<a href='/r?session=9'>your</a><br>right")
    assert serve(f"<nav>New menu</nav>{linked}") == {"unchanged": 1}
    join = web_page.join_blocks
    monkeypatch.setattr(web_page, "join_blocks", lambda blocks: "Title. " + join(blocks))
    monkeypatch.setattr(web_page, "VERSION", web_page.VERSION + 1)
    assert serve(linked) == {"unchanged": 1}
    assert serve(linked.replace("waive", "keep")) == {"changed": 1}


def test_a_chosen_document_takes_what_a_new_extractor_reads(sqlite_store, site, monkeypatch):
    def add(*choices):
        with Reader() as reader:
            add_service("Lantern", reader.read(site.serve("/terms", page(TERMS))), choices=choices)
        return Document.objects.get()

    with monkeypatch.context() as earlier:
        join = web_page.join_blocks
        earlier.setattr(web_page, "join_blocks", lambda blocks: "Accept cookies. " + join(blocks))
        earlier.setattr(web_page, "VERSION", web_page.VERSION - 1)
        id = add().public_id
    assert add().current.text == f"Accept cookies. {TERMS}"
    assert add(id).current.text == TERMS
    assert refreshed() == {"unchanged": 1}


def test_points_follow_their_quotes_and_a_flip_adds_no_version(store, site, load):
    def serve(text):
        site.serve("/terms", page(text))
        counts = refreshed()
        return counts, list(Point.objects.order_by("public_id").values_list("status", flat=True))

    rows = {
        "documents": [document(1, url=site.url("/terms"))],
        "points": [point(1), point(2, "pending"), point(3, "declined")],
    }
    load(**rows)
    original, moved = ["approved", "pending", "declined"], WAIVER.replace(" to ", "<br>to ")
    assert serve("We changed these terms.\n\n" + TERMS.replace(WAIVER, moved))[1] == original
    moved, text = Point.objects.get(public_id=1), Document.objects.get().current.text
    assert text[moved.quote_start : moved.quote_end] == moved.quote_text
    assert moved.quote_text == WAIVER.replace(" to ", "\nto ")
    for _ in range(2):
        assert serve(TERMS.replace("You waive", "You do not waive")) == (
            {"changed": 1, "not found": 2},
            ["approved-not-found", "pending-not-found", "declined"],
        )
        load(**rows)
        assert serve(TERMS) == ({"changed": 1, "restore": 2}, original)
    assert TextVersion.objects.count() == 3


def test_files_and_a_domain_from_the_command_line(
    sqlite_store, smallprint, site, quietpost, tmp_path
):
    site.serve("/", "<footer><a href=/privacy>Privacy Policy</a></footer>")
    site.serve("/privacy", quietpost.read_bytes(), headers={"Content-Type": "text/plain"})
    terms = tmp_path / "terms.txt"
    terms.write_text(TERMS)
    result = smallprint("add", "Émber", terms, site.host, "missing.md")
    assert (result.returncode, "Documents: 2 new" in result.stderr) == (1, True)
    assert "2 unchanged" in smallprint("add", "éMBER ", terms, site.host).stderr
    assert Service.objects.get().url == "127.0.0.1"
    terms.write_text(TERMS + " No refunds.")
    result = smallprint("refresh", "émber")
    assert (result.returncode, "1 changed, 1 unchanged" in result.stderr) == (0, True)
    assert "No service is named" in smallprint("refresh", "Ash").stderr


def test_nothing_is_added_for_junk(sqlite_store, smallprint):
    assert smallprint("add", "Ash", "-", stdin="404 Not Found").returncode == 1
    assert not Service.objects.exists()
