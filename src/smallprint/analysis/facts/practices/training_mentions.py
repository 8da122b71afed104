"""Find where a sentence speaks of training a model, whoever does it and with whatever data."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from smallprint.analysis.facts.practices.english import training
from smallprint.analysis.facts.practices.phrases import Mark, Phrases

_ACTS = Phrases(training.ACTS)
_AI = ("ai", "machine_learning")
_TRAINABLE = (*_AI, "model", "algorithm", "ai_feature")
_REACH_OF_AN_OBJECT, _REACH_OF_A_SUBJECT, _REACH_OF_AN_EXAMPLE, _NEAR = 18, 6, 12, 3
_LONGEST_OWNER_WORDS = 2


class Plainness(IntEnum):
    IMPROVES_BY_MACHINE_LEARNING = 0
    IMPROVES_A_MODEL = 1
    TRAINS_SOMETHING = 2
    TRAINS_A_MODEL = 3


class Mention(NamedTuple):
    """`at` is the place of the verb among the words."""

    plainness: Plainness
    at: int


def mentions_of_training(words: Sequence[str], first_word: int, heading: str) -> list[Mention]:
    """Return the plainest mentions. The words before `first_word` are a lead-in's."""
    marks = _ACTS.find(words)
    found = []
    for index, verb in enumerate(marks):
        if verb.start < first_word:
            continue
        plainness = None
        if verb.tag == "improve":
            plainness = _improves(words, marks, index)
        elif verb.tag in ("train", "train_on", "as_training_data"):
            plainness = _trains(words, marks, index, heading)
        if plainness is not None:
            found.append(Mention(plainness, verb.start))
    plainest = max((each.plainness for each in found), default=None)
    return [each for each in found if each.plainness == plainest]


def names_ai(text: str) -> bool:
    return not _ACTS.tags_in(text).isdisjoint((*_AI, "ai_feature"))


def _trains(
    words: Sequence[str], marks: Sequence[Mark[str]], index: int, heading: str
) -> Plainness | None:
    verb = marks[index]
    if verb.tag == "as_training_data" or _follows_a_model(words, marks, index):
        return Plainness.TRAINS_A_MODEL
    if verb.tag == "train_on":
        is_a_verb = words[verb.start] in ("train", "trains")
        return Plainness.TRAINS_SOMETHING if is_a_verb else None
    if words[verb.start] == "training" and _is_an_item_of_its_own(words, marks, index):
        return None
    plainness = None
    for later in marks[index + 1 : index + _REACH_OF_AN_OBJECT]:
        between = words[verb.end : later.start]
        if len(between) > _REACH_OF_AN_OBJECT or training.ENDS_AN_OBJECT.intersection(between):
            break
        if later.tag in _TRAINABLE:
            return Plainness.TRAINS_A_MODEL
        if later.tag == "people" and len(between) <= _NEAR:
            return None
        if later.tag == "system" and len(between) <= _NEAR and words[verb.start] != "training":
            plainness = Plainness.TRAINS_SOMETHING
    return Plainness.TRAINS_SOMETHING if names_ai(heading) else plainness


def _is_an_item_of_its_own(words: Sequence[str], marks: Sequence[Mark[str]], index: int) -> bool:
    """Whether it is like "training, consulting and AI", and unlike "training and improving AI"."""
    end = marks[index].end
    after = len(list(takewhile(training.CONJUNCTIONS.__contains__, words[end : end + _NEAR]))) + end
    if after == end or training.BEFORE_A_MODEL.intersection(words[after : after + 1]):
        return False
    verbs = (mark for mark in marks[index + 1 : index + 2] if mark.tag in ("train", "improve"))
    return not any(mark.start == after for mark in verbs)


def _follows_a_model(words: Sequence[str], marks: Sequence[Mark[str]], index: int) -> bool:
    """Whether it is as in "AI training", "model development and training" or "AI is trained"."""
    verb = marks[index]
    reach = _NEAR if words[verb.start] == "training" else _REACH_OF_A_SUBJECT
    subjects = (*_TRAINABLE, "system") if verb.tag == "train_on" else _TRAINABLE
    return any(
        mark.tag in subjects and verb.start - mark.end <= reach
        for mark in marks[max(index - _NEAR, 0) : index]
    )


def _leads_to_the_object(between: Sequence[str], others: Sequence[str]) -> bool:
    """`others` are the words between that may be an owner's name, or lead up to "including"."""
    if len(others) <= _LONGEST_OWNER_WORDS and training.ENDS_AN_OBJECT.isdisjoint(others):
        return True
    return len(between) <= _REACH_OF_AN_EXAMPLE and others[-1] in training.INCLUDING


def _improves(words: Sequence[str], marks: Sequence[Mark[str]], index: int) -> Plainness | None:
    """Improving a service with AI trains nothing, so the model must be what is improved."""
    verb = marks[index]
    for later in marks[index + 1 : index + 1 + _NEAR]:
        between = words[verb.end : later.start]
        if later.tag not in (*_AI, "model") or len(between) > _REACH_OF_AN_OBJECT:
            continue
        others = [word for word in between if word not in training.BEFORE_A_MODEL]
        if later.tag == "model":
            if not others and training.OWNERS.intersection(between):
                return Plainness.IMPROVES_A_MODEL
        elif training.BY_MEANS_OF.intersection(between):
            if later.tag == "machine_learning":
                return Plainness.IMPROVES_BY_MACHINE_LEARNING
        elif _leads_to_the_object(between, others):
            return Plainness.IMPROVES_A_MODEL
    is_the_means = index and marks[index - 1].tag == "machine_learning"
    if is_the_means and training.OWNERS.intersection(words[verb.end : verb.end + 1]):
        return Plainness.IMPROVES_BY_MACHINE_LEARNING
    return None
