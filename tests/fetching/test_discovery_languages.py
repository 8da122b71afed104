import pytest
from language_examples import EXAMPLES

from smallprint.fetching.discovery import discover
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.policy_kinds import read_label
from smallprint.text.languages import known_languages
from smallprint.text.reading import read_content
from smallprint.text.screening import screen

GERMAN, FRENCH = EXAMPLES["de"], EXAMPLES["fr"]
ENGLISH_POLICY = "We keep your email address for a year, and we never sell your personal data. " * 2


@pytest.fixture
def acme(site, network):
    return network.add("acme.example", site)


def page(title, text):
    return f"<html><meta charset=utf-8><h1>{title}</h1><p>{text}</p>"


def home(language, links):
    footer = " ".join(f'<a href="{href}">{label}</a>' for label, href in links.items())
    return f"<html lang={language}><meta charset=utf-8><footer>{footer}</footer>"


def found():
    def read(content):
        return screen(read_content(content, content.url), known_languages()).document

    return {
        each.kind: each.document.source.removeprefix("http://acme.example")
        for each in discover("acme.example", Fetcher(), read)
        if each.document.status == "ok"
    }


@pytest.mark.parametrize("language", EXAMPLES)
def test_full_names_count_on_any_site(language):
    words = EXAMPLES[language]
    labels = [read_label(name, frozenset()) for name in (words.terms, words.title)]
    assert [(each.kinds, each.plain) for each in labels] == [({"terms"}, True), ({"privacy"}, True)]


@pytest.mark.parametrize(
    ("language", "label", "kinds"),
    [
        ("de", "Impressum & Datenschutz", {"privacy"}),
        ("fr", "Politique de gestion des données personnelles", {"privacy"}),
        ("fr", "Politique de gestion des cookies", {"cookies"}),
        ("fr", "Gestion des cookies", set()),
        ("es", "Términos legales", {"terms"}),
        ("it", "Condizioni generali d’uso", {"terms"}),
        ("pt", "Termos e condições gerais de uso", {"terms"}),
    ],
)
def test_longer_names_are_plain_too(language, label, kinds):
    found = read_label(label, frozenset(), language)
    assert (found.kinds, found.plain) == (kinds, bool(kinds))


def test_short_names_count_only_in_their_language():
    assert read_label("Conditions", frozenset(), "fr").kinds == {"terms"}
    assert not read_label("Conditions", frozenset(), "en").kinds


def test_links_and_usual_paths_follow_the_sites_language(acme):
    acme.serve("/", home("de", {"Datenschutz-Einstellungen": "/e", "Unsere AGB": "/a"}))
    acme.serve("/e", page(GERMAN.title, GERMAN.policy))
    acme.serve("/a", page(GERMAN.terms, GERMAN.policy))
    acme.serve("/datenschutz", page(GERMAN.title, GERMAN.policy))
    assert found() == {"terms": "/a", "privacy": "/datenschutz"}


@pytest.mark.parametrize(("links", "terms"), [({}, "/m"), ({"CGU": "/c"}, "/c")])
def test_a_legal_notice_stands_in_for_missing_terms(acme, links, terms):
    acme.serve("/", home("fr-FR", {"Mentions légales": "/m", **links}))
    acme.serve("/m", page("Mentions légales", FRENCH.policy))
    acme.serve("/c", page(FRENCH.terms, FRENCH.policy))
    assert found() == {"terms": terms}


def test_an_english_site_gives_its_english_policy_where_it_has_one(acme):
    acme.serve("/", home("en", {"Datenschutz": "/d", "AGB": "/a"}))
    acme.serve("/d", page(GERMAN.title, GERMAN.policy))
    acme.serve("/a", page(GERMAN.terms, GERMAN.policy))
    acme.serve("/privacy", page("Privacy Policy", ENGLISH_POLICY))
    assert found() == {"terms": "/a", "privacy": "/privacy"}
