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
_LEGAL_FORM_CHARS = 8
_NEXT_WORD = re.compile(r" (\w+)|[-\"]")
_AFTER_A_LABEL = re.compile(r"$| ?[(:-]|,? for ")
_ROLE_FOLLOWS = re.compile(r"(?:, | \(| is | as )(?:our|an?) ([^,.()]{1,50})")


def recipients(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    companies = Companies(sentences)
    for index, sentence in enumerate(sentences):
        for name in _named_in(sentence, companies):
            is_self_hosted = any(words in sentence.text.lower() for words in english.RUNS_IT_ITSELF)
            if can_state_a_fact(sentence) and not is_self_hosted:
                yield Statement("recipient", name, index, index)


def _named_in(sentence: Sentence, companies: Companies) -> Iterator[str]:
    text = sentence.text
    previous_end = None
    for match in _NAME.finditer(text):
        if not (name := _company_in(match[0], companies)):
            continue
        if not (_is_surely_a_name(text, match, name) or _ends_like_a_name(text, match)):
            continue
        if _is_in_a_quotation(text, match):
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
        if lower not in english.PRODUCT_WORDS:
            if _is_well_known(first) and lower not in english.BROWSERS:
                break
            if _is_well_known(first) or not companies.is_another_company(word):
                return ""
        name.append(word)
    return " ".join(name)


def _ends_like_a_name(text: str, match: re.Match[str]) -> bool:
    """A hyphen, a number or a noun after it makes it part of something else."""
    following = _NEXT_WORD.match(text, match.end())
    return not following or following[1] in english.AFTER_A_NAME


def _is_in_a_quotation(text: str, match: re.Match[str]) -> bool:
    """Quoted words are an example or a button's label, as in 'say "Send this to Ada"'."""
    opening = text.rfind('"', 0, match.start())
    return opening >= 0 and text[opening + 1].isalpha() and opening + 1 < match.start()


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
    if _role_follows(sentence.text, match) or _is_in_a_column_of_recipients(sentence, name):
        return True
    if opens_an_item:
        return _opens_an_item_of_recipients(sentence.text, match, name, marks)
    if not marks or before[-2:] == english.BEFORE_A_PURPOSE:
        return False
    if before[-1] in english.BEFORE_A_RECIPIENT and {"share", "data"} <= tags:
        # What follows "transfer to" is most often a country.
        is_surely_a_name = _is_surely_a_name(sentence.text, match, name)
        return is_surely_a_name or english.TRANSFERS.isdisjoint(before)
    return _follows_its_role(before, marks, is_well_known=_is_well_known(name))


def _opens_an_item_of_recipients(
    text: str, match: re.Match[str], name: str, lead_in: list[Mark[str]]
) -> bool:
    is_surely_a_name = _is_surely_a_name(text, match, name)
    if is_surely_a_name and any(words in text for words in english.ON_ITS_BEHALF):
        return True
    tags = {mark.tag for mark in lead_in}
    if is_surely_a_name:
        return bool(tags & {"recipients", "rely"}) or {"share", "data"} <= tags
    is_a_label = name == match[0] and _AFTER_A_LABEL.match(text, match.end())
    return bool(is_a_label) and "recipients" in tags and bool(tags & {"share", "rely"})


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
        shares_data = any(mark.tag == "data" for mark in marks)
        cues = ("recipients", "rely", "share") if shares_data else ("recipients", "rely")
        roles = (mark for mark in marks if mark.tag in cues)
        return any(last.start - mark.end <= _REACH_OF_A_LIST for mark in roles)
    return any(mark.tag == "recipients" and last.start - mark.end <= 2 for mark in marks)


def _role_follows(text: str, name: re.Match[str]) -> bool:
    """As in "Stripe, our payment processor", but not "Likewise, our partners"."""
    role = _ROLE_FOLLOWS.match(text, name.end())
    words = words_of(role[1]) if role else []
    roles = (words[mark.end - 1] for mark in _SHARING.find(words) if mark.tag == "recipients")
    return any(not word.endswith("s") for word in roles)


def _is_surely_a_name(text: str, match: re.Match[str], name: str) -> bool:
    with_legal_form = words_of(text[match.start() : match.end() + _LEGAL_FORM_CHARS])
    return _is_well_known(name) or not english.LEGAL_FORMS.isdisjoint(with_legal_form)


def _is_in_a_column_of_recipients(sentence: Sentence, name: str) -> bool:
    for cell in sentence.context.row.split(" | "):
        column, _, content = cell.partition(": ")
        if content.startswith(name) and len(content.split()) <= _LONGEST_ASIDE_WORDS:
            return "recipients" in _SHARING.tags_in(column)
    return False
