"""Find the types of data that a service collects."""

from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.other_languages.data_types import Named, types_named
from smallprint.analysis.facts.other_languages.wording import cue
from smallprint.analysis.facts.practices.data_types import DPV_TERMS
from smallprint.analysis.facts.practices.passages import is_about_everyone, whole_lead_in
from smallprint.analysis.facts.provisions.cues import fold
from smallprint.analysis.facts.statement import Statement
from smallprint.text.languages import Words
from smallprint.text.sentences import Sentence

_COLLECTS, _USES = cue("<collecting.collects>"), cue("<collecting.uses>")
_DATA = cue("<collecting.data>")
_OTHER_MATTER = cue(r"<collecting.other_matter>|<collecting.defines>|\w+@")
_NEGATION = cue(r"<collecting.negation>(?:(?<=')|(?![\w-]))")
_HARMLESS, _BUT = cue("<collecting.harmless>"), cue(r"<collecting.but>\b")
_ENDS_A_CLAUSE = Words(r";|\b<collecting.but>\b")
_FEWEST_TYPES_IN_A_BARE_LIST, _LONGEST_BARE_ITEM_WORDS = 3, 8
# How plainly a sentence says that data is collected.
_UNSAID, _LISTED, _USED, _COLLECTED = range(4)


def data_collected(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield each type once, with its plainest sentence."""
    best: dict[str, tuple[int, int]] = {}
    for index in range(len(sentences)):
        for data_type, plainness in _mentions(sentences, index):
            if plainness > best.get(data_type, (_UNSAID, 0))[0]:
                best[data_type] = plainness, index
    for data_type, term in DPV_TERMS.items():
        if data_type in best:
            _, index = best[data_type]
            yield Statement("data_collected", data_type, index, index, dpv=term)


def _mentions(sentences: Sequence[Sentence], index: int) -> Iterator[tuple[str, int]]:
    sentence = sentences[index]
    text, language, context = fold(sentence.text), sentence.language, sentence.context
    if context.role != "statement" or context.restated:
        return
    named = types_named(text, language, is_an_item=_is_an_item(sentence))
    if not named or not is_about_everyone(sentence):
        return
    lead_in = fold(whole_lead_in(sentences, index))
    if _OTHER_MATTER[language].search(f"{lead_in} {text}") or _is_negated(lead_in, language):
        return
    plainness = _plainness(sentence, f"{lead_in} {text}", len(named))
    for each in named:
        if not _is_negated(_clause(text, each, language), language):
            yield each.data_type, plainness


def _plainness(sentence: Sentence, text: str, types: int) -> int:
    language, context = sentence.language, sentence.context
    if _COLLECTS[language].search(text):
        return _COLLECTED
    if _USES[language].search(text):
        return _USED
    if _is_negated(fold(context.heading), language):
        return _UNSAID
    above = fold(" ".join((sentence.lead_in, context.heading, context.outer_heading, context.row)))
    is_an_item = _is_an_item(sentence) or len(text.split()) <= _LONGEST_BARE_ITEM_WORDS
    if (is_an_item or types > 1) and _DATA[language].search(f"{above} {text}"):
        return _LISTED
    return _LISTED if types >= _FEWEST_TYPES_IN_A_BARE_LIST else _UNSAID


def _is_an_item(sentence: Sentence) -> bool:
    return bool(sentence.lead_in or sentence.bulleted or sentence.context.row)


def _clause(text: str, named: Named, language: str) -> str:
    """An earlier semicolon does not open one, as it may part the items of a denied list."""
    start = max((but.end() for but in _BUT[language].finditer(text, 0, named.start)), default=0)
    end = _ENDS_A_CLAUSE[language].search(text, named.start)
    return text[start : end.start() if end else None]


def _is_negated(text: str, language: str) -> bool:
    """Word order differs by language, so a negation anywhere in the clause counts."""
    return bool(_NEGATION[language].search(_HARMLESS[language].sub("", text)))
