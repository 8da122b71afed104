import pytest
from language_examples import EXAMPLES

from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.diff import differing_sentences
from smallprint.text.languages import known_languages
from smallprint.text.reading import read_pasted
from smallprint.text.screening import screen

pytestmark = pytest.mark.parametrize(("language", "words"), EXAMPLES.items(), ids=EXAMPLES)


def screened(text):
    return screen(read_pasted(text, "policy"), known_languages()).document


def split(words, *blocks):
    """Return the sentences of these blocks, in a policy whose language is detected."""
    sentences = sentences_in_context("\n\n".join([words.policy, *blocks]))
    return sentences[3:]


def test_a_short_clause_is_read_in_its_language(language, words):
    document = screened(words.clause)
    assert (document.status, document.language) == ("ok", language)


def test_abbreviations_end_no_sentence(language, words):
    first, second = split(words, f"{words.abbreviated} {words.clause}")
    assert first.end - first.start == len(words.abbreviated)
    assert (second.text, second.language) == (words.clause, language)


def test_items_have_their_lead_in_even_without_bullets(language, words):
    lead_in, *items, after = split(words, words.lead_in, *[f"{words.item}."] * 2, words.clause)
    assert lead_in.text == words.lead_in.replace("\u00a0", "")
    assert [item.lead_in for item in items] == [lead_in.text] * 2
    assert after.lead_in == ""


def test_an_item_changes_when_it_moves_to_the_opposite_list(language, words):
    never, may = f"{words.lead_in}\n- Cookies", f"{words.clause[:-1]}:\n- Logs"
    old = split(words, f"{never}\n- {words.item}", may)
    new = split(words, never, f"{may}\n- {words.item}")
    assert [sentence.text for sentence in differing_sentences(old, new)[1]] == [words.item]


def test_a_question_is_read_with_its_answer(language, words):
    question, answer, statement = words.question
    assert split(words, f"{question} {answer}")[0].context.restated == statement
    assert split(words, question)[0].context.role == "question"


def test_labels_are_told_from_statements(language, words):
    blocks = {
        f"## {words.contents}": "heading",
        f"- {words.title}": "contents",
        f"## {words.clause[:-1]}": "statement",
        f"## {words.heading}": "heading",
        f"## {words.terms}": "heading",
        words.definition: "definition",
    }
    assert [each.context.role for each in split(words, *blocks)] == list(blocks.values())


def test_a_section_can_be_for_a_narrow_group(language, words):
    blocks = (f"## {words.children}", words.clause, f"## {words.heading}", words.clause)
    clauses = split(words, *blocks)[1::2]
    assert [is_for_a_narrow_group(each.context) for each in clauses] == [True, False]


def test_a_no_denies_its_row(language, words):
    category, collected, yes, no = words.table
    table = f"| {category} | {collected} |\n| GPS | {no} |\n| Cookies | {yes} |"
    roles = [each.context.role for each in split(words, table, f"- DNA: {no}")]
    assert roles == ["heading", "denied_row", "statement", "denied_row"]


@pytest.mark.parametrize("form", ["{}", "<html><body><p>{}</p></body></html>"])
def test_stand_ins_are_refused_for_what_they_are(language, words, form):
    causes = {
        words.wall: "bot check",
        words.login: "login page",
        words.error: "error page",
        " ".join(words.banner): "cookie banner",
        words.signpost: "says where it is",
    }
    for text, cause in causes.items():
        assert cause in (screened(form.format(text)).message or ""), text


def test_a_short_policy_is_read_beside_a_login_box_and_a_banner(language, words):
    notice, button = words.banner
    document = screened(
        f"<html lang=en><title>{words.title}</title><body>"
        "<form><input name=user><input type=password></form>"
        f"<h1>{words.title}</h1><p>{words.policy}</p><p>{words.clause}</p>"
        f"<div class=popup><p>{notice}</p><button>{button}</button></div>"
    )
    assert (document.status, document.language) == ("ok", language)
    assert document.text == f"# {words.title}\n\n{words.policy}\n\n{words.clause}"
