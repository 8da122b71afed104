"""Find the types of data that a service collects, and those that it says it does not."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from smallprint.analysis.facts.practices.clauses import Clauses, Stance
from smallprint.analysis.facts.practices.companies import Companies
from smallprint.analysis.facts.practices.data_types import DPV_TERMS, says_collect, types_named
from smallprint.analysis.facts.practices.denials import has_a_limit, holds_for_a_part
from smallprint.analysis.facts.practices.english import collecting
from smallprint.analysis.facts.practices.passages import is_about_everyone, whole_lead_in
from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of
from smallprint.analysis.facts.statement import Statement
from smallprint.report import FactKind
from smallprint.text.sentences import Sentence

_TOPICS = Phrases(collecting.TOPICS)
# How plainly a sentence says that data is collected. An "open" one is an item under a heading.
_PLAINNESS: dict[Stance, int] = {"open": 1, "uses": 2, "is_given": 4, "collects": 5}
_OVERRIDES_A_DENIAL = _PLAINNESS["is_given"]
_FEWEST_TYPES_IN_A_BARE_LIST = 3
_LONGEST_CATEGORY_WORDS = 16


class _Mention(NamedTuple):
    data_type: str
    is_denied: bool
    plainness: int
    sentence: int


def data_collected(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield each type at most once: as collected, or else as not collected."""
    companies = Companies(sentences)
    mentions = [
        each for index in range(len(sentences)) for each in _mentions(sentences, index, companies)
    ]
    stated = _plainest(each for each in mentions if not each.is_denied)
    plain = {each.data_type for each in stated.values() if each.plainness >= _OVERRIDES_A_DENIAL}
    denials = [each for each in mentions if each.is_denied]
    # A sentence that denies what the service plainly collects is about only a part of the service.
    partial = {each.sentence for each in denials if each.data_type in plain}
    denied = _plainest(each for each in denials if each.sentence not in partial)
    for data_type, term in DPV_TERMS.items():
        if chosen := denied.get(data_type) or stated.get(data_type):
            kind: FactKind = "data_not_collected" if chosen.is_denied else "data_collected"
            first = chosen.sentence
            last = first + bool(sentences[first].context.restated)
            yield Statement(kind, data_type, first, last, dpv=term)


def _plainest(mentions: Iterable[_Mention]) -> dict[str, _Mention]:
    best: dict[str, _Mention] = {}
    for mention in mentions:
        if mention.plainness > best.setdefault(mention.data_type, mention).plainness:
            best[mention.data_type] = mention
    return best


def _mentions(
    sentences: Sequence[Sentence], index: int, companies: Companies
) -> Iterator[_Mention]:
    sentence, context = sentences[index], sentences[index].context
    if context.role not in ("statement", "denied_row"):
        return
    words = words_of(context.restated or sentence.text)
    is_an_item = bool(sentence.lead_in or sentence.bulleted or context.row)
    named = list(types_named(words, lead_in=sentence.lead_in if is_an_item else None))
    if not named or not is_about_everyone(sentence):
        return
    if context.role == "denied_row":
        yield from (_Mention(each.tag, True, 0, index) for each in _answered_no(sentence, named))
        return
    lead_in = words_of(whole_lead_in(sentences, index))
    words = lead_in + words
    topics = {mark.tag for mark in _TOPICS.find(words)}
    if {"legal_notice", "own_policy"} & topics or "legal_notice" in _topics(context.heading):
        return
    clauses = Clauses(words, companies.subjects_among(words))
    for data in named:
        stance = clauses.stance_on(Mark("", data.start + len(lead_in), data.end + len(lead_in)))
        if stance == "open":
            stance = "silent" if "request" in topics else _implied(sentence, len(named))
        if stance == "denies":
            if not holds_for_a_part(sentence, words, data.tag, companies):
                yield _Mention(data.tag, True, says_collect(words), index)
        elif stance != "silent" and "out_of_reach" not in topics:
            plainness = _PLAINNESS[stance] - ("request" in topics)
            yield _Mention(data.tag, False, plainness + says_collect(words), index)


def _implied(sentence: Sentence, types: int) -> Stance:
    """Tell what a sentence with no verb of collecting takes from the text above it."""
    context = sentence.context
    if context.before and collecting.REFERS_BACK.intersection(words_of(sentence.text)[:1]):
        stance = _stance_of(context.before)
        if stance != "open":
            is_limited = stance == "denies" and has_a_limit(words_of(context.before))
            return "silent" if is_limited else stance
    stance = _stance_of(context.heading)
    if stance in ("denies", "silent"):
        return stance if sentence.bulleted or types > 1 else "silent"
    above = (sentence.lead_in, context.heading, context.outer_heading, context.row)
    is_about_data = any("data" in _topics(each) for each in above)
    fewest_types = _FEWEST_TYPES_IN_A_BARE_LIST - ("data" in _topics(sentence.text))
    return "open" if is_about_data or types >= fewest_types else "silent"


def _answered_no(sentence: Sentence, named: list[Mark[str]]) -> list[Mark[str]]:
    """Return the row's category. Its examples may well be collected under another one."""
    context = sentence.context
    if not says_collect(words_of(f"{context.heading} {context.row}")):
        return []
    cells = (words_of(cell) for cell in context.row.split(" | "))
    short = (
        cell
        for cell in cells
        if len(cell) <= _LONGEST_CATEGORY_WORDS and collecting.EXAMPLES.isdisjoint(cell)
    )
    categories = {mark.tag for cell in short for mark in types_named(cell, lead_in="")}
    return [mark for mark in named if mark.tag in categories]


@lru_cache(256)
def _stance_of(text: str) -> Stance:
    return Clauses(words_of(text)).last_stance


@lru_cache(256)
def _topics(text: str) -> set[str]:
    return _TOPICS.tags_in(text)
