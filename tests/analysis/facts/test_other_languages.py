import random
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from smallprint.analysis.facts.extraction import facts_in, kinds_not_checked
from smallprint.analysis.facts.other_languages import EXTRACTORS, wording
from smallprint.analysis.facts.practices.data_types import DPV_TERMS
from smallprint.report import Document, FactKind
from smallprint.text import languages
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.languages import word_list

# Each has a date, an age, a period and three types of data, and then what only looks like them.
POLICIES = {
    "de": (
        "Diese Erklärung wurde zuletzt am 03.04.2025 aktualisiert.",
        "Sie müssen das 16. Lebensjahr vollendet haben.",
        "Protokolldaten werden nach dreißig Tagen gelöscht.",
        "Wir erheben Ihren Namen, Ihre E-Mail-Adresse und Ihre IP-Adresse.",
        "Ihre Telefonnummer speichern wir nicht.",
        "Anträge auf Löschung Ihrer Daten beantworten wir binnen 14 Tagen.",
        "Die Daten im Cookie werden zwei Jahre gespeichert.",
        "Vorherige Fassung vom 1. März 2021",
    ),
    "fr": (
        "Dernière mise à jour : jeudi 3 avril 2025",
        "Vous devez avoir seize (16) ans.",
        "Les journaux sont conservés pendant trente (30) jours.",
        "Nous collectons votre nom, votre adresse e-mail et l’adresse IP.",
        "Nous n’enregistrons pas votre numéro de téléphone.",
        "Si vous demandez la suppression des données, nous répondons sous 14 jours.",
        "Les données du traceur sont conservées 13 mois.",
        "Ancienne version du 1er mars 2021",
    ),
    "es": (
        "Última actualización: 3 de abril de 2025",
        "El servicio no está dirigido a menores de 16 años.",
        "Conservamos los registros durante treinta días.",
        "Recopilamos su nombre, su dirección de correo electrónico y su dirección IP.",
        "No recopilamos su número de teléfono.",
        "Si pide eliminar sus datos, responderemos en 14 días.",
        "Los datos de la cookie se conservan dos años.",
        "Anterior versión: 1 de marzo de 2021",
    ),
    "it": (
        "Ultimo aggiornamento: 03/04/2025",
        "Devi avere almeno 16 anni.",
        "I log sono conservati per trenta giorni.",
        "Raccogliamo il tuo nome, l’indirizzo email e l’indirizzo IP.",
        "Non raccogliamo il tuo numero di telefono.",
        "Se chiedi di cancellare i dati, rispondiamo entro 14 giorni.",
        "I dati del cookie sono conservati per due anni.",
        "Precedente versione del 1° marzo 2021",
    ),
    "nl": (
        "Laatst bijgewerkt op 3 april 2025",
        "Je moet 16 jaar of ouder zijn.",
        "Wij bewaren logbestanden dertig dagen.",
        "Wij verzamelen je naam, e-mailadres en IP-adres.",
        "Je telefoonnummer bewaren wij niet.",
        "Op een verzoek om gegevens te verwijderen reageren wij binnen 14 dagen.",
        "De gegevens in de cookie worden twee jaar bewaard.",
        "Vorige versie: 1 maart 2021",
    ),
    "pl": (
        "Obowiązuje od dnia 3 kwietnia 2025 r.",
        "Musisz mieć ukończone szesnaście lat.",
        "Dzienniki przechowujemy przez okres trzydziestu dni.",
        "Zbieramy imię i nazwisko, adres e-mail oraz adres IP.",
        "Nie zbieramy numeru telefonu.",
        "Na wniosek o usunięcie danych odpowiadamy w ciągu 14 dni.",
        "Dane w ciasteczkach przechowujemy dwa lata.",
        "Poprzednia wersja z 1 marca 2021 r.",
    ),
    "pt": (
        "Última atualização: quinta-feira, 3 de abril de 2025",
        "Você deve ter pelo menos 16 anos.",
        "Os registros são excluídos após trinta dias.",
        "Coletamos seu nome, endereço de e-mail e endereço IP.",
        "Não coletamos seu número de telefone.",
        "Se pedir para apagar os dados, respondemos em 14 dias.",
        "Os dados do cookie são guardados por dois anos.",
        "Anterior versão: 1.º de março de 2021",
    ),
}


def facts(text, language):
    document = Document(source="policy", status="ok", text=text, language=language)
    return facts_in([document], [sentences_in_context(text, language=language)])


@pytest.mark.parametrize("language", POLICIES)
def test_gives_the_values_of_english_with_the_original_words(language):
    date, age, period, data, *_ = lines = POLICIES[language]
    found = facts("\n\n".join(lines), language)
    assert {(fact.kind, fact.value, fact.quote) for fact in found} == {
        ("updated", "2025-04-03", date),
        ("minimum_age", 16, age),
        ("retention", "P30D", period),
        *(("data_collected", value, data) for value in ("name", "email", "ip_address")),
    }


@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("pl", "Dane usuwamy po dwudziestu czterech godzinach.", ["PT24H"]),
        ("pl", "Dane przechowujemy przez rok.", ["P1Y"]),
        ("de", "Wir löschen das Konto innerhalb eines Monats.", ["P1M"]),
        ("de", "Wir speichern Daten mindestens 15 Jahre und nicht länger.", []),
        ("de", "# Kinder\n\nDer Dienst ist nicht für Kinder unter 14 Jahren.", [14]),
        ("de", "Für diese Funktion müssen Sie mindestens 18 Jahre alt sein.", []),
        ("fr", "# Cadeaux virtuels\n\nVous devez avoir au moins 18 ans.", []),
        ("es", "Debes tener al menos 16 años para enviar mensajes directos.", []),
        ("fr", "Une personne peut être identifiée par son nom, son adresse IP ou son IBAN.", []),
        ("de", "Daten von Bewerbern löschen wir nach sechs Monaten.", []),
        ("de", "Wir erheben Folgendes nicht:\n\n- IP-Adresse\n- Geburtsdatum", []),
        ("de", "Wir erheben Folgendes:\n\n- Name\n- Alter", ["name", "age"]),
        ("de", "# Datenschutz\n\n- Telefon: +49 30 5550100", []),
        ("de", "Wir speichern nicht Ihr Alter, sondern Ihre IP-Adresse.", ["ip_address"]),
        ("fr", "Nous ne collectons que votre adresse IP.", ["ip_address"]),
        ("fr", "Nous ne conservons pas les données des enfants de moins de 13 ans.", [13]),
        ("fr", "Nous collectons votre position précise.", ["precise_location"]),
        ("fr", "Vous devez avoir au moins 18 ans pour acheter de l'alcool.", []),
        ("es", "Tratamos datos según la Ley publicada el 5 de diciembre de 2018.", []),
        ("nl", "Privacybeleid\n\n03-04-2025\n\nWij zijn Fernpost.", ["2025-04-03"]),
    ],
)
def test_reads_each_value_in_its_context(language, text, values):
    assert [fact.value for fact in facts(text, language)] == values


def test_a_row_gives_a_period_its_subject_and_a_no_gives_nothing():
    text = """| Données | Collectées | Durée de conservation |
|---|---|---|
| Journaux du serveur | Oui | 6 mois |
| Date de naissance | Non | 1 an |"""
    assert [(f.value, f.subject) for f in facts(text, "fr")] == [("P6M", "Journaux du serveur")]


@pytest.mark.parametrize("language", POLICIES)
def test_any_mix_of_words_gives_exact_quotes(language):
    chance = random.Random(language)
    words = [
        *" ".join(POLICIES[language]).split(),
        "\n\n",
        "\n- ",
        "|",
        "İ",
        "ß",
        "(",
        "0",
        "31/02",
    ]
    for _ in range(5):
        text = " ".join(chance.choices(words, k=150))
        assert all(text[fact.start : fact.end] == fact.quote for fact in facts(text, language))


def test_only_the_kinds_that_a_file_lists_are_checked(monkeypatch):
    assert kinds_not_checked("en") == ()
    assert kinds_not_checked("ja") == get_args(FactKind)
    for language in POLICIES:
        assert set(word_list(language, "facts.kinds")) <= set(EXTRACTORS)
    monkeypatch.setitem(languages.language_file("de")["facts"], "kinds", "minimum_age")
    assert "retention" in kinds_not_checked("de")
    assert [fact.kind for fact in facts("\n\n".join(POLICIES["de"]), "de")] == ["minimum_age"]


def test_english_does_not_load_the_other_rules():
    script = (
        "import sys; from smallprint.analysis.facts.extraction import extractors_for;"
        "extractors_for('en'); sys.exit('smallprint.analysis.facts.other_languages' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("language", POLICIES)
def test_a_file_has_no_misspelt_key(language):
    rules = "".join(path.read_text() for path in Path(wording.__file__).parent.glob("*.py"))
    tables = languages.language_file(language)
    assert {*tables["data_types"], *tables["data_items"]} <= set(DPV_TERMS)
    for table in ("durations", "dates", "ages", "retention", "collecting"):
        assert [key for key in tables[table] if f"{table}.{key}" not in rules] == []
