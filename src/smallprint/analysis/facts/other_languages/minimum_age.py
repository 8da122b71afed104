"""The age needed to use a service, or under which it is not meant for children."""

from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.other_languages.wording import cue
from smallprint.analysis.facts.provisions.cues import fold
from smallprint.analysis.facts.provisions.numbers import in_digits
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_NUMBER = r"(?<![\d.,/])0*(1[2-9]|21)(?:\)|\.)?[ -]"
_YEARS = cue(r"<ages.years>\b")
_AGE = cue(
    rf"<ages.limit> (?:\w+ )?\(?{_NUMBER}<ages.years>\b|{_NUMBER}<ages.years> <ages.limit_after>\b"
)
_REQUIRES, _OTHER_RULE = cue("<ages.requires>"), cue("<ages.other_rule>")
_ONE_FEATURE = cue("<ages.one_feature>")
_KEEPS, _CHILDREN = cue("<retention.keeps>"), cue("<facts.children>")


def minimum_age(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    for index, sentence in enumerate(sentences):
        text, language = fold(sentence.text), sentence.language
        if not _YEARS[language].search(text) or not _sets_the_limit(sentence):
            continue
        for found in _AGE[language].finditer(in_digits(text, language)):
            yield Statement("minimum_age", int(found[1] or found[2]), index, index)


def _sets_the_limit(sentence: Sentence) -> bool:
    text, language = fold(f"{sentence.lead_in} {sentence.text}"), sentence.language
    # Records too can be kept for "at least 15 years".
    is_a_period = _KEEPS[language].search(text) and not _CHILDREN[language].search(text)
    if is_a_period or _OTHER_RULE[language].search(text):
        return False
    if _ONE_FEATURE[language].search(f"{fold(sentence.context.heading)} | {text}"):
        return False
    return bool(_REQUIRES[language].search(text)) and can_state_a_fact(sentence)
