import re
import shutil

import pytest

from smallprint.fetching.policy_kinds import read_label
from smallprint.text import languages
from smallprint.text.formats.pdf.hyphens import Hyphens
from smallprint.text.languages import entries, known_languages, language_file
from smallprint.text.reading import read_text
from smallprint.text.screening import screen

NOT_IN_ENGLISH = {
    "sentences.abbreviations",
    "sentences.after_ordinal",
    "questions.denials",
    "hyphens.suspended_before",
    "facts.kinds",
}
FACT_TABLES = "numbers durations dates ages retention collecting data_types data_items".split()
INVENTED = """
[language]
common = 'zumo|vela|dorik|nexa'
[sentences]
abbreviations = 'brz'
[lists]
dangling = 'nexa'
[genre]
terms = 'dorik'
voice = 'zumo'
wall = 'zumo vela robotik'
[discovery]
short_privacy = 'dorikregel'
"""


def keys(language):
    return {f"{name}.{key}" for name, table in language_file(language).items() for key in table}


@pytest.mark.parametrize("language", known_languages())
def test_a_file_has_only_known_keys_and_valid_patterns(language):
    shared = {key for key in keys(language) if key.split(".")[0] not in FACT_TABLES}
    assert shared <= keys("en") | NOT_IN_ENGLISH
    for key in keys(language) - {"questions.denials"}:
        # A group of its own would change what a search for all matches returns.
        assert re.compile("|".join(entries(language, key))).groups == 0, key


@pytest.fixture
def with_an_invented_language(tmp_path, monkeypatch):
    shutil.copytree(languages.FOLDER, tmp_path, dirs_exist_ok=True)
    (tmp_path / "qx.toml").write_text(INVENTED)
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    known_languages.cache_clear()
    yield
    known_languages.cache_clear()


@pytest.mark.usefixtures("with_an_invented_language")
def test_a_file_alone_adds_a_language():
    text = "Zumo kalit vela dorik brz. Tomar. Zumo pelit vela dorik.\n\nZumo nexa\n\n- Sorit dorik"
    document, sentences = screen(read_text(text, ""), ["qx"])
    assert (document.status, document.language) == ("ok", "qx")
    assert [(each.lead_in, each.text) for each in sentences] == [
        ("", "Zumo kalit vela dorik brz. Tomar."),
        ("", "Zumo pelit vela dorik."),
        ("", "Zumo nexa"),
        ("Zumo nexa", "Sorit dorik"),
    ]
    assert screen(read_text("Nexa zumo vela robotik.", ""), ["qx"]).document.status == "blocked"
    assert read_label("Dorikregel", frozenset(), "qx").kinds == {"privacy"}


@pytest.mark.parametrize(
    ("rest", "above", "below", "joined"),
    [
        ("Wir sind für den Schutz der Daten da", "Daten-", "schutz", "Datenschutz"),
        ("Wir sind für den Schutz der Daten da", "Daten-", "und Jugend", "Daten- und Jugend"),
        ("Wir sind für den Schutz der Daten da", "IP-", "Adresse", "IP-Adresse"),
        ("Wij zijn er voor uw gegevens", "privacy-", "en cookiebeleid", "privacy- en cookiebeleid"),
        ("Nous gardons vos données", "ci-", "dessus", "ci-dessus"),
        ("Nous gardons vos données", "en-", "tre", "entre"),
        ("Não vendemos os seus dados", "reserva-", "se", "reserva-se"),
        ("Não vendemos os seus dados", "análi-", "se", "análise"),
        ("Dane nie są sprzedawane", "biało-", "-czerwony", "biało-czerwony"),
    ],
)
def test_a_hyphen_at_a_lines_end_follows_the_language(rest, above, below, joined):
    assert "".join(Hyphens([rest, above, below]).joint(above, below)) + below == joined
