"""Tell whether training is affirmed or denied, and what choice users have about it."""

from collections.abc import Sequence

from smallprint.analysis.facts.practices.english import training
from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of
from smallprint.text.sentences import Sentence

_POSITIONS = Phrases(training.POSITIONS)
_CHOICES = ("opt_in", "opt_out")
_REACH_OF_NOT, _REACH_OF_NO, _REACH_OF_A_CHOICE = 7, 16, 4
_SENTENCES_TO_A_CHOICE = 3


def position_on(words: Sequence[str], verb: int) -> str:
    """Return a value of `ai_training` for the verb at the given place."""
    marks = _POSITIONS.find(words)
    start, end = _clause_around(marks, verb, len(words))
    is_denied = is_negated(words, verb)
    # A choice can follow a practice in a clause of its own, but a promise is whole without one.
    last = end if is_denied else len(words)
    near = [mark for mark in marks if start <= mark.start < last and not _is_another(words, mark)]
    choices = [mark.tag for mark in near if mark.tag in _CHOICES]
    if not is_denied and any(mark.tag == "other_basis" for mark in marks):
        choices = [each for each in choices if each != "opt_in"]
    if choices:
        return choices[0]
    if any(mark.tag == "unless" for mark in near):
        return "opt_in" if is_denied else "opt_out"
    return "no" if is_denied else "yes"


def rests_on_consent(row: str) -> bool:
    cells = (cell.rpartition(": ")[2] for cell in row.lower().split(" | "))
    return not training.CONSENT_CELLS.isdisjoint(cells)


def is_negated(words: Sequence[str], verb: int) -> bool:
    marks = _POSITIONS.find(words)
    start, _ = _clause_around(marks, verb, len(words))
    # In "Although we do not sell it, we use it", the second "we" leaves the "not" behind.
    subjects = (at for at in range(1, verb) if words[at] == "we" and words[at - 1] in ",;")
    start = max(start, *subjects, 0)
    return any(_denies(words, mark, verb) for mark in marks if start <= mark.start < verb)


def choice_after(sentences: Sequence[Sentence], index: int, value: str) -> tuple[str, int] | None:
    """Return a choice that the next sentences offer, with the index of the one that does."""
    choice = "opt_out" if value == "yes" else "opt_in"
    for later in range(index + 1, min(index + 1 + _SENTENCES_TO_A_CHOICE, len(sentences))):
        sentence = sentences[later]
        if sentence.context.role != "statement" or sentence.bulleted:
            break
        words = words_of(sentence.text)
        for mark in _POSITIONS.find(words):
            if mark.tag == choice and _is_about_the_same(words, mark, is_next=later == index + 1):
                return choice, later
    return None


def _clause_around(marks: Sequence[Mark[str]], verb: int, length: int) -> tuple[int, int]:
    edges = [mark.start for mark in marks if mark.tag == "new_clause"]
    return (
        max((edge for edge in edges if edge <= verb), default=0),
        min((edge for edge in edges if edge > verb), default=length),
    )


def _denies(words: Sequence[str], mark: Mark[str], verb: int) -> bool:
    if mark.tag not in ("no", "not") or _closes_a_bracket(words[mark.end : verb]):
        return False
    if mark.tag == "no":
        return verb - mark.end <= _REACH_OF_NO
    following = words[mark.end : mark.end + _REACH_OF_NOT]
    return verb - mark.end < _REACH_OF_NOT or not training.VERBS_OF_USING.isdisjoint(following)


def _closes_a_bracket(words: Sequence[str]) -> bool:
    return next((word for word in words if word in "()"), "") == ")"


def _is_another(words: Sequence[str], choice: Mark[str]) -> bool:
    return not training.OTHER_CHOICES.isdisjoint(
        words[choice.end : choice.end + _REACH_OF_A_CHOICE]
    )


def _is_about_the_same(words: Sequence[str], choice: Mark[str], *, is_next: bool) -> bool:
    if any(word.startswith("train") for word in words):
        return True
    if not training.OTHER_CHOICES.isdisjoint(words):
        return False
    if is_next and not training.NAMES_A_CONTROL.isdisjoint(words):
        return True
    return not training.REFERS_BACK.isdisjoint(words[choice.start : choice.end + 2])
