"""The age needed to use a service, or under which it is not meant for children."""

from collections.abc import Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact, is_for_ordinary_users
from smallprint.analysis.facts.provisions.cues import fold, mentioning
from smallprint.analysis.facts.provisions.english import ENGLISH
from smallprint.analysis.facts.provisions.english import minimum_age as words
from smallprint.analysis.facts.provisions.numbers import in_digits
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_ADULT = 18
# In "under 5" or "at least 10", a number is rarely an age unless the sentence says so.
_USUAL_AGES = {12, 13, 14, 15, 16, 17, 18, 19, 21}


def minimum_age(sentences: Sequence[Sentence]) -> list[Statement]:
    required: list[Statement] = []
    implied: list[Statement] = []
    for index, text in mentioning(sentences, words.KEYWORDS):
        sentence = sentences[index]
        if not words.MAY_GIVE_AN_AGE.is_in(text) or not (ages := _ages(text)):
            continue
        whole = f"{fold(sentence.lead_in)} {text}".replace(":", "").lstrip()
        if _is_another_rule(whole) or not is_for_ordinary_users(sentence):
            continue
        statements = [Statement("minimum_age", age, index, index) for age in ages]
        if words.SAYS_WHO_IS_A_CHILD.is_in(whole):
            # A definition states no Fact, except together with the rule that it explains.
            if words.REQUIRES.is_in(fold(sentence.context.before)):
                required += (each._replace(first=index - 1) for each in statements)
        elif not can_state_a_fact(sentence):
            continue
        elif words.IMPLIES.is_in(whole):
            implied += statements
        elif words.REQUIRES.is_in(whole):
            required += statements
    return required or implied


def _ages(text: str) -> list[int]:
    text = in_digits(text, ENGLISH.language)
    found = [each for cue in words.AGES for each in cue.pattern.finditer(text)]
    if found:
        found += words.REGIONAL_AGE.pattern.finditer(text, found[0].end())
    ages = {int(each["age"]) for each in found}
    if not words.NAMES_AN_AGE.is_in(text):
        ages &= _USUAL_AGES
    if words.BETWEEN.is_in(text):
        ages = ages - {_ADULT - 1} | {_ADULT}
    return sorted(ages)


def _is_another_rule(text: str) -> bool:
    """Such as the age for buying wine, or under which data is not sold."""
    return words.OTHER_RULE.is_in(text) and not words.NOT_KNOWINGLY.is_in(text)
