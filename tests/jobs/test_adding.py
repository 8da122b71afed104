"""A text is stored once, in whatever form it comes, and its next edition is a new version."""

import random
import re

import pytest
from forms import FORMS, paragraphs
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_corpus import TERMS, WAIVER, document, service

from smallprint.errors import StoreError
from smallprint.fetching.sources import Reader, Reading
from smallprint.jobs.adding import UnsureError, add_service
from smallprint.jobs.refreshing import refreshable
from smallprint.store.models import Document, Service, TextVersion
from smallprint.store.naming import distinct_names
from smallprint.text.likeness import Likeness
from smallprint.text.reading import read_text

CLAUSE = "\n\nYou waive all moral rights in your content."


@pytest.fixture
def terms(driftwood):
    return driftwood.read_text("utf-8")


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        (path := tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        return Reader().read_file(str(path))

    return saved


def pasted(text):
    return Reading(read_text(text, "Pasted text"))


def add(*readings, name="Acme", **options):
    _, added = add_service(name, readings, **options)
    return [next(o for o in ("new", "changed", "unchanged") if each.counts[o]) for each in added]


def test_every_form_of_a_text_is_one_document(sqlite_store, saved, terms):
    first = saved("first.md", terms)
    add(first)
    outcomes = {name: add(saved(name, form(paragraphs(terms)))) for name, form in FORMS.items()}
    assert outcomes == {name: ["unchanged"] for name in FORMS}
    assert add(pasted(terms.replace("\n", "\r\n").replace("'", "’").upper())) == ["unchanged"]
    assert (Document.objects.get().path, TextVersion.objects.count()) == (first.path, 1)


def test_an_edition_is_a_version_that_refresh_does_not_undo(store, saved, terms, quietpost):
    add(saved("terms-2025.md", terms), saved("privacy.txt", quietpost.read_bytes()))
    assert add(later := saved("tos.txt", terms + CLAUSE)) == ["changed"]
    assert later.path in [each.path for each in refreshable([])]
    assert add(pasted(terms + CLAUSE + " No refunds.")) == ["changed"]
    assert [each.name for each in refreshable([])] == ["privacy.txt"]
    assert (Document.objects.count(), TextVersion.objects.count()) == (2, 4)


def test_a_different_document_is_never_overwritten(sqlite_store, saved, site, terms):
    def page(path, text):
        with Reader() as reader:
            return reader.read_url(site.serve(path, text, headers={"Content-Type": "text/plain"}))

    variant = terms + CLAUSE
    pairs = [
        (pasted(f"Buyer Terms\n\n{terms}"), pasted(f"Seller Terms\n\n{variant}")),
        (pasted(f"Terms\n\n{terms}"), pasted(f"Terms (UK)\n\n{variant}")),
        (saved("terms-us.md", terms), saved("terms-uk.md", variant)),
        (page("/us/terms", terms), page("/uk/terms", variant)),
        (saved("policy.md", terms), saved("policy.txt", TERMS)),
    ]
    for name, (first, second) in zip("ABCDE", pairs, strict=True):
        add(first, name=name)
        with pytest.raises(UnsureError):
            add(second, name=name, ask=True)
        assert add(second, name=name) == ["new"]
    assert add(page("/2025/terms", terms)) + add(page("/2026/terms", variant)) == ["new", "changed"]
    assert add(pasted(terms), pasted(variant), name="Together") == ["new", "new"]
    assert add(pasted(variant + " More."), name="Together") == ["new"]


def test_a_choice_is_followed_unless_it_would_double_a_text(sqlite_store, load, terms):
    load(services=[service(1, name="Acme"), service(2)], documents=[document(1)])
    assert add(pasted(terms), choices=[1]) == ["changed"]
    assert add(pasted(terms + CLAUSE), choices=["new"]) == ["new"]
    assert add(pasted(terms + CLAUSE), choices=["new"]) == ["unchanged"]
    with pytest.raises(StoreError, match="in the store already"):
        add(pasted(terms + CLAUSE), choices=[1])
    with pytest.raises(StoreError, match="no document 1"):
        add(pasted(TERMS), name="Service 2", choices=[1])


def test_a_pulled_document_is_recognised_and_left_alone(sqlite_store, load):
    load(services=[service(1, name="Acme")], documents=[document(1, f"<p>{TERMS}</p>")])
    Document.objects.update(pulled=True)
    assert add(pasted(TERMS)) + add(pasted(TERMS + CLAUSE)) == ["unchanged", "new"]


def test_services_of_one_name_can_be_told_apart(sqlite_store, load):
    load(services=[service(1, name="Acme"), service(2, name="ACME"), service(3)])
    names = distinct_names(list(Service.objects.order_by("public_id")))
    assert names == ["Acme (No. 1)", "ACME (No. 2)", "Service 3"]
    assert add(pasted(TERMS), name=names[0]) == ["unchanged"]


def test_editions_from_the_command_line(sqlite_store, smallprint, saved, terms):
    add(saved("terms.md", terms))
    result = smallprint("add", "acme", "-", stdin=re.sub(r"8\.2 .*", "", terms))
    assert "is now the text of “terms.md” (document 1500000000)" in result.stderr
    assert "Lost: " in result.stdout
    assert (
        "1 changed" in smallprint("add", "Acme", "-", "--document", 1500000000, stdin=TERMS).stderr
    )
    assert "1 new" in smallprint("add", "Acme", "-", "--new-document", stdin=TERMS + CLAUSE).stderr


@settings(max_examples=30)
@given(st.integers())
def test_layout_never_hides_a_text_nor_a_changed_word(seed):
    gaps = random.Random(seed).choices([" ", "\n", "\r\n", "\xa0", " \n\n* "], k=len(TERMS))
    laid_out = "".join(word + gap for word, gap in zip(TERMS.split(), gaps, strict=False))
    assert Likeness(laid_out).is_same(Likeness(TERMS))
    assert not Likeness(laid_out).is_same(Likeness(TERMS.replace(WAIVER, f"Not {WAIVER}")))
    assert not Likeness(f"{laid_out} Pay 1.50.").is_same(Likeness(f"{TERMS} Pay 150."))
