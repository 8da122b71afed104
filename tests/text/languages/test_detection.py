import pytest
from language_examples import EXAMPLES

from smallprint.text import language
from smallprint.text.language import detect_language
from smallprint.text.languages import known_languages
from smallprint.text.reading import read_pasted
from smallprint.text.screening import screen

NEIGHBOURS = {
    "ca": "Conservem les dades del vostre compte durant un any i no les cedim a tercers. Podeu "
    "esborrar el compte en qualsevol moment, i les condicions del servei es poden modificar.",
    "gl": "Conservamos os seus datos persoais durante un ano e non os cedemos a terceiros. Pode "
    "eliminar a súa conta en calquera momento, sen custo, e tamén pedir unha copia da información.",
    "af": "Ons bewaar u persoonlike inligting vir 'n jaar en deel dit nie met derde partye nie. U "
    "kan ook u rekening te eniger tyd uitvee, en ons het geen beheer oor die inhoud van ander nie.",
    "cs": "Vaše osobní údaje uchováváme jeden rok a nepředáváme je třetím stranám. Svůj účet "
    "můžete kdykoli smazat.",
    "sk": "Vaše osobné údaje uchovávame jeden rok a nie sú poskytované tretím stranám. Svoj účet "
    "môžete kedykoľvek vymazať.",
    "ro": "Păstrăm datele dumneavoastră personale timp de un an și nu le transmitem unor terți. "
    "Puteți șterge contul în orice moment.",
}
JAPANESE = "当社は、お客様の個人情報を第三者に販売しません。アカウントはいつでも削除できます。"


@pytest.mark.parametrize("times", [1, 10])
@pytest.mark.parametrize("code", NEIGHBOURS)
def test_a_neighbour_is_not_mistaken_for_a_language_that_is_read(code, times):
    assert detect_language(" ".join([NEIGHBOURS[code]] * times)) == code


@pytest.mark.parametrize("code", EXAMPLES)
def test_a_policy_needs_no_identifier(code, monkeypatch):
    monkeypatch.delattr(language, "_identifier")
    words = EXAMPLES[code]
    assert detect_language(f"{words.policy} {words.signpost} {words.clause} " * 10) == code


@pytest.mark.parametrize(
    "clause", ["No refunds", "Non-transferable licence", "Fees per user, et al."]
)
def test_terse_english_stays_english(clause):
    assert detect_language(clause) == "en"


def test_a_refusal_names_the_language_and_those_that_are_read():
    document = screen(read_pasted(JAPANESE, ""), ["fr", "en", "de"]).document
    assert (document.status, document.language) == ("unsupported_language", "ja")
    assert "in Japanese, and the model reads only English, French and German." in document.message


def test_a_list_of_identifiers_is_in_no_language():
    document = screen(read_pasted("a8f3 bb91 0x77 zz_9 " * 40, "")).document
    assert "seems to be in no language," in document.message


def test_only_english_is_read_unless_more_is_asked_for():
    document = screen(read_pasted(EXAMPLES["de"].policy, "")).document
    assert "in German, and the model reads only English." in document.message


def test_a_policy_in_another_language_is_not_taken_for_the_login_box_beside_it():
    page = f"<html><body><input type=password><p>{JAPANESE * 6}</p>"
    assert (
        screen(read_pasted(page, ""), known_languages()).document.status == "unsupported_language"
    )
