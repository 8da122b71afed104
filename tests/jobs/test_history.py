from xml.etree import ElementTree

import pytest
from django.test import Client
from sample_corpus import TERMS, WAIVER, document, point, service

from smallprint.jobs.diff import compare_waiting
from smallprint.store.changes import changes_of, history
from smallprint.store.models import Reason
from smallprint.store.review import decisions

CLAUSE = "You waive all moral rights in your content."
ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture
def change(load, engine):
    """Import each set of texts in turn, then compare. Return the blockers gained and lost."""

    def change(*editions):
        for texts in editions:
            load(documents=[document(id, text) for id, text in enumerate(texts, 1)])
        return [
            tuple(
                [f.case_id for f in side if f.rating == "blocker"] for side in (c.added, c.removed)
            )
            for c in map(changes_of, compare_waiting(engine))
        ]

    return change


def test_each_change_is_compared_once_and_in_order(store, change):
    editions = [TERMS], [f"{TERMS}\n\n{CLAUSE}"], [TERMS]
    assert change(*editions) == [([118], []), ([], [118])]
    assert change() == []
    assert [bool(changes_of(c).removed) for c in history()] == [True, False]


def test_a_clause_that_moves_to_another_document_is_no_change(sqlite_store, change):
    assert change([f"{TERMS}\n\n{CLAUSE}", WAIVER], [TERMS, f"{WAIVER}\n\n{CLAUSE}"]) == [([], [])]
    assert not history().get().notable


def test_a_bot_wall_neither_loses_a_clause_nor_hides_a_new_one(sqlite_store, change):
    assert change([CLAUSE], ["404 Not Found"], [CLAUSE]) == [([], []), ([], [])]
    assert change(["404 Not Found"], [WAIVER]) == [([], []), ([], [118])]


def test_the_feed_and_pages_carry_real_changes_as_text(sqlite_store, change, load):
    hostile = f"{CLAUSE[:-1]} &lt;script&gt; \x0b\uffff."
    change([TERMS], ["\n\n".join(reversed(TERMS.split("\n\n")))], [f"{TERMS}\n\n{hostile}"])
    load(services=[service(1, name="<i>Acme\x00\uffff")], documents=[])
    for path in ("/changes/feed.atom", "/services/1/feed.atom"):
        response = Client().get(path)
        (entry,) = ElementTree.fromstring(response.content).findall("entry", ATOM)
        assert response["Content-Type"].startswith("application/atom+xml")
        assert entry.findtext("title", "", ATOM).startswith("<i>Acme")
        assert "your content &lt;script&gt;" in entry.findtext("summary", "", ATOM)
    for path in ("/changes/", "/services/1/", entry.find("link", ATOM).get("href")):
        page = Client().get(path).text
        assert ("moral rights" in page, "<script>" in page, "<i>" in page) == (True, False, False)
    assert "No Case changed" in Client().get("/services/1/changes/").text
    load(services=[service(1, status="deleted")], documents=[])
    assert b"<entry>" not in Client().get("/changes/feed.atom").content


def test_a_finding_that_a_curator_declined_says_so(sqlite_store, change, load):
    change([CLAUSE], [f"{CLAUSE}\n\n{WAIVER}"])
    load(documents=[], points=[point(1, "pending")])
    assert "found this wrong" not in Client().get("/changes/").text
    decisions.decline(1, "curator", Reason.WRONG)
    assert "found this wrong" in Client().get("/changes/feed.atom").text


def test_refresh_summarises(sqlite_store, smallprint, tmp_path):
    (terms := tmp_path / "terms.txt").write_text(TERMS)
    smallprint("add", "Acme", terms)
    terms.write_text(f"{TERMS}\n\n{CLAUSE}")
    summary = smallprint("refresh").stdout
    assert summary.startswith("Acme: 1 Case gained")
    assert f"+ “{CLAUSE}”" in summary
