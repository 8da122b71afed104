"""Find the companies, by name, with which a service shares data."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.practices.companies import Companies
from smallprint.analysis.facts.practices.english import companies as english
from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_SHARING = Phrases(english.SHARING)
_NAME = re.compile(r"[A-Z](?<![\w./@-].)\w++(?:\.(?:io|com|net|ai)\b)?(?: [A-Z]\w++){0,3}")
_REACH_OF_A_LIST, _LONGEST_ASIDE_WORDS = 14, 4
_ROLE_FOLLOWS = re.compile(r"[,( ]{1,3}(?:is |as )?(?:our|an?) ([^,.()]{1,50})")


def recipients(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    companies = Companies(sentences)
    for index, sentence in enumerate(sentences):
        for name in _named_in(sentence, companies):
            if can_state_a_fact(sentence):
                yield Statement("recipient", name, index, index)


def _named_in(sentence: Sentence, companies: Companies) -> Iterator[str]:
    text = sentence.text
    previous_end = None
    for match in _NAME.finditer(text):
        if not (name := _company_in(match[0], companies)):
            continue
        between = words_of(text[previous_end : match.start()]) if previous_end else None
        is_next = between is not None and _continues_a_list(between, name)
        if is_next or _is_introduced(sentence, match, name):
            previous_end = match.end()
            yield name


def _company_in(capitalised: str, companies: Companies) -> str:
    """Return the name that these capitalised words begin with, without its legal form."""
    first, *others = capitalised.split()
    if first.lower() in english.NO_COMPANY or first.lower() in english.LEGAL_FORMS:
        return ""
    if not companies.is_another_company(first):
        return ""
    name = [first]
    for word in others:
        lower = word.lower()
        if lower in english.LEGAL_FORMS:
            break
        if lower in english.NO_COMPANY and lower not in english.PRODUCT_WORDS:
            return " ".join(name) if _is_well_known(first) else ""
        name.append(word)
    return " ".join(name)


def _is_well_known(name: str) -> bool:
    return name.split()[0].lower() in english.WELL_KNOWN


def _continues_a_list(between: Sequence[str], name: str) -> bool:
    others = [word for word in between if word not in english.BETWEEN_NAMES]
    if english.LEGAL_FORMS.issuperset(others) and between.count("(") <= between.count(")"):
        return True
    # "Stripe for payments and Zendesk for support"
    is_short = len(others) <= _LONGEST_ASIDE_WORDS and _is_well_known(name)
    return is_short and between[-1] in english.BETWEEN_NAMES and "not" not in between


def _is_introduced(sentence: Sentence, match: re.Match[str], name: str) -> bool:
    """Whether the words around the name say that it receives data."""
    before = words_of(f"{sentence.lead_in} {sentence.text[: match.start()]}")
    marks = _SHARING.find(before)
    tags = {mark.tag for mark in marks}
    if tags & {"not", "no_sharing"}:
        return False
    opens_an_item = match.start() == 0
    if opens_an_item and not (_is_well_known(name) or _has_a_legal_form(sentence.text, match)):
        return _is_in_a_column_of_recipients(sentence, name) or _role_follows(sentence.text, match)
    if _role_follows(sentence.text, match) or _is_in_a_column_of_recipients(sentence, name):
        return True
    if not marks:
        return False
    if opens_an_item:
        return "recipients" in tags or {"share", "data"} <= tags or marks[-1].tag == "rely"
    if before[-1] in english.BEFORE_A_RECIPIENT and {"share", "data"} <= tags:
        return True
    return _follows_its_role(before, marks, is_well_known=_is_well_known(name))


def _follows_its_role(before: list[str], marks: list[Mark[str]], *, is_well_known: bool) -> bool:
    """As in "we use Stripe", "our processor, Stripe" and "providers such as Stripe"."""
    last = marks[-1]
    if not english.BETWEEN_NAMES.issuperset(before[last.end :]):
        return False
    if last.tag in ("rely", "recipients"):
        return True
    if last.tag != "example":
        return False
    if is_well_known:
        roles = (mark for mark in marks if mark.tag in ("recipients", "rely", "share"))
        return any(last.start - mark.end <= _REACH_OF_A_LIST for mark in roles)
    return any(mark.tag == "recipients" and last.start - mark.end <= 2 for mark in marks)


def _role_follows(text: str, name: re.Match[str]) -> bool:
    """As in "Stripe, our payment processor"."""
    role = _ROLE_FOLLOWS.match(text, name.end())
    return bool(role and "recipients" in _SHARING.tags_in(role[1]))


def _has_a_legal_form(text: str, name: re.Match[str]) -> bool:
    return not english.LEGAL_FORMS.isdisjoint(words_of(text[name.start() : name.end() + 8]))


def _is_in_a_column_of_recipients(sentence: Sentence, name: str) -> bool:
    for cell in sentence.context.row.split(" | "):
        column, _, content = cell.partition(": ")
        if content.startswith(name) and len(content.split()) <= _LONGEST_ASIDE_WORDS:
            return "recipients" in _SHARING.tags_in(column)
    return False
