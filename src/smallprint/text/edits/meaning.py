"""Tell from its words whether an edit turns a statement round, or changes a number or duty."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from smallprint.text.edits.differences import Difference, Swap
from smallprint.text.edits.units import Unit, Word
from smallprint.text.edits.vocabulary import (
    EXCEPTIONS,
    FILLER_WORDS,
    MODALS,
    NEGATIONS,
    NUMBER_WORDS,
    POWERS,
    STAKES,
    UNITS,
)

_ENDS_A_DENIAL = EXCEPTIONS | {"but", "however", "without", "if", "although"}
_DENY_NOTHING_BEFORE = frozenset({"limited", "only", "later", "less", "more", "matter"})
_DENY_NOTHING_AFTER = frozenset({"or", "if"})
_TO_BE = frozenset({"be", "is", "are"})
_PROMISED = frozenset("sell sold rent shar trai disc trac read use used".split())
_STEM_LETTERS, _DENIAL_WORDS, _VERB_WORDS, _SHORT_SWAP = 4, 12, 2, 4
# A statement is turned round if this share of what it denied is now asserted.
_ASSERTED_SHARE = 0.4


class Denial(NamedTuple):
    """A negation, with the stems of what it denies, in order."""

    word: Word
    stems: list[str]
    binds_user: bool

    @property
    def promised(self) -> frozenset[str]:
        return _PROMISED.intersection(self.stems[:_VERB_WORDS])

    @property
    def is_promise(self) -> bool:
        """Tell whether the service says that it does not do something with people's data."""
        return not self.binds_user and bool(self.promised)


def denials(units: Sequence[Unit]) -> Iterator[Denial]:
    for unit in units:
        keys = ["", *(word.key for word in unit.words), ""]
        for at, word in enumerate(unit.words, 1):
            if (
                word.key in NEGATIONS
                and keys[at + 1] not in _DENY_NOTHING_BEFORE
                and keys[at - 1] not in _DENY_NOTHING_AFTER
            ):
                following = keys[at + 1 : at + 1 + _DENIAL_WORDS]
                denied = takewhile(lambda key: key not in _ENDS_A_DENIAL, following)
                # In "Refunds are not", "is prohibited" and "Sold: No", what is denied comes first.
                stems = _stems([*denied]) or _stems(keys[max(at - _DENIAL_WORDS, 0) : at])
                yield Denial(word, stems, "you" in keys[max(at - 3, 0) : at])


def _stems(keys: Sequence[str]) -> list[str]:
    telling = (key for key in keys if key and key not in FILLER_WORDS and key not in MODALS)
    return [key[:_STEM_LETTERS] for key in telling]


def changed_denials(difference: Difference, side: int) -> list[Denial]:
    marked = {word for swap in difference.swaps for word in swap[side]}
    return [each for each in denials(difference.sides[side]) if each.word in marked]


def turned_denial(difference: Difference) -> tuple[Swap, bool] | None:
    """Return a swap that asserts what was denied or the reverse, and whether it ends a promise."""
    if not (difference.old and difference.new):
        return None
    every = [list(denials(units)) for units in difference.sides]
    if len(every[0]) == len(every[1]):
        return None
    side = int(len(every[1]) > len(every[0]))
    other = [word.key for unit in difference.sides[1 - side] for word in unit.words]
    asserted = set(_stems(other)) - {stem for each in every[1 - side] for stem in each.stems}
    for denial in changed_denials(difference, side):
        swap = next(swap for swap in difference.swaps if denial.word in swap[side])
        stems = set(denial.stems)
        # Negations come and go when a passage is rewritten, so there only a promise counts.
        promise = side == 0 and denial.is_promise
        replaced = promise and bool(swap.new or len(swap.old) <= _SHORT_SWAP)
        if max(map(len, swap)) > _SHORT_SWAP and not replaced:
            continue
        # "We will, unless you opt out" asserts it without repeating it.
        implied = promise and any(word.key in EXCEPTIONS for word in swap.new[:1])
        if implied or len(stems & asserted) >= _ASSERTED_SHARE * len(stems):
            return swap, promise
    return None


def changed_number(difference: Difference, swap: Swap) -> tuple[list[Word], list[Word]] | None:
    """Return the old and new quantity, with their units, if the swap changes one."""
    old, new = (
        _quantity(units, words) for units, words in zip(difference.sides, swap, strict=True)
    )
    values = [{NUMBER_WORDS.get(w.key, w.key).rstrip("s") for w in side} for side in (old, new)]
    measured = any(word.key in UNITS for word in (*old, *new))
    short = max(map(len, swap)) <= _SHORT_SWAP
    return (old, new) if old and new and values[0] != values[1] and (measured or short) else None


def _quantity(units: Sequence[Unit], changed: Sequence[Word]) -> list[Word]:
    if not (first := next(filter(_measures, changed), None)):
        return []
    words = [word for unit in units for word in unit.words]
    at = words.index(first)
    before = [*takewhile(_measures, reversed(words[:at]))]
    run = [*reversed(before), *takewhile(_measures, words[at:])]
    return run if any(word.key not in UNITS for word in run) else []


def _measures(word: Word) -> bool:
    return word.key[0].isdigit() or word.key in NUMBER_WORDS or word.key in UNITS


def changes_a_duty(swap: Swap) -> bool:
    """Tell whether a few words changed how firmly something is promised, asked or allowed."""
    old, new = ({MODALS[word.key] for word in side if word.key in MODALS} for side in swap)
    if old and new:
        return old != new and min(map(len, swap)) <= _SHORT_SWAP
    rest = [_stems(["being" if w.key in _TO_BE else w.key for w in side]) for side in swap]
    same_verb = rest[0] == rest[1] and (bool(rest[0]) or not all(swap))
    return bool((old | new) - {"duty"}) and same_verb


def one_sided_word(difference: Difference) -> tuple[int, Word] | None:
    """Return a word for a power or an exception that only one side has, and that side."""
    keys = [{word.key for unit in units for word in unit.words} for units in difference.sides]
    for side in (1, 0):
        marked = [word for swap in difference.swaps for word in swap[side]]
        for word, following in zip_longest(marked, (word.key for word in marked[1:])):
            # "Except as" only points to another clause, or to the law.
            excepts = word.key in EXCEPTIONS and following != "as"
            excepts = excepts and keys[1 - side].isdisjoint(EXCEPTIONS)
            if excepts or (word.key in POWERS and word.key not in keys[1 - side]):
                return side, word
    return None


def stakes(words: Sequence[Word]) -> int:
    """Count the subjects that people mind which these words touch."""
    line = " ".join(word.key for word in words)
    return sum(pattern.search(line) is not None for pattern in STAKES)
