"""List the passages that were added, removed or changed, with the words that differ."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Indel

from smallprint.text.edits.matching import unmatched_units
from smallprint.text.edits.pairing import Stretch, pair_up, stretches
from smallprint.text.edits.units import Unit, Word, units_of
from smallprint.text.edits.vocabulary import FILLER_WORDS
from smallprint.text.sentences import Sentence

Version = Sequence[tuple[str, Sequence[Sentence]]]
# Looking for pieces of a paragraph in its neighbours takes quadratic time.
_MOST_NEIGHBOURS = 60


class Swap(NamedTuple):
    """Neighbouring words that gave way to others. Either side may be empty."""

    old: Sequence[Word]
    new: Sequence[Word]


@dataclass(frozen=True, slots=True, eq=False)
class Difference:
    """An old passage and the new one that it became. One of them may have no units."""

    gap: int
    old: tuple[Unit, ...]
    new: tuple[Unit, ...]
    swaps: list[Swap]

    @property
    def sides(self) -> tuple[tuple[Unit, ...], tuple[Unit, ...]]:
        return self.old, self.new


def differences(old: Version, new: Version) -> list[Difference]:
    """Each version has the text and sentences of its documents. The result is in their order."""
    before, after = (
        [unit for index, document in enumerate(side) for unit in units_of(index, *document)]
        for side in (old, new)
    )
    gone, fresh = map(stretches, unmatched_units(before, after))
    pairs = pair_up(gone, fresh)
    origins = {successor: each for each, successor in pairs.items()}
    by_gap = defaultdict[int, list[Difference]](list)
    for each in gone:
        if each not in pairs:
            by_gap[each.gap].append(Difference(each.gap, each.units, (), [Swap(each.words, ())]))
    for each in fresh:
        by_gap[each.gap].append(_leading_to(each, origins.get(each)))
    return [each for gap in sorted(by_gap) for each in _without_split_pieces(by_gap[gap])]


def _leading_to(new: Stretch, old: Stretch | None) -> Difference:
    if not old:
        return Difference(new.gap, (), new.units, [Swap((), new.words)])
    # Only an item that moved to an opposite list is paired with the very same words.
    same = [unit.key for unit in old.units] == [unit.key for unit in new.units]
    swaps = [Swap(old.words, new.words)] if same else _swaps(old.words, new.words)
    return Difference(new.gap, old.units, new.units, swaps)


def _swaps(old: Sequence[Word], new: Sequence[Word]) -> list[Swap]:
    blocks = Indel.opcodes(*([word.key for word in side] for side in (old, new)))
    swaps, ours, theirs = [], 0, 0
    for a, b, size in blocks.as_matching_blocks():
        # A lone "the" between two changes is a coincidence, and would only chop up the marks.
        inner = (a or b) and a + size < len(old) and b + size < len(new)
        if size == 1 and inner and old[a].key in FILLER_WORDS:
            continue
        if spelling(old[ours:a]) != spelling(new[theirs:b]):
            swaps.append(Swap(old[ours:a], new[theirs:b]))
        ours, theirs = a + size, b + size
    return swaps


def spelling(words: Sequence[Word]) -> str:
    return "".join(word.key for word in words)


def _without_split_pieces(neighbours: list[Difference]) -> Iterator[Difference]:
    """Drop what seems added or removed only because a changed paragraph was split or joined."""
    for piece in neighbours if len(neighbours) <= _MOST_NEIGHBOURS else ():
        if not (piece.old and piece.new) and len(piece.swaps) == 1:
            words, side = piece.swaps[0].old or piece.swaps[0].new, 0 if piece.new else 1
            if any(_take_out(words, each, side) for each in neighbours if each.old and each.new):
                piece.swaps.clear()
    return (each for each in neighbours if each.swaps)


def _take_out(piece: Sequence[Word], whole: Difference, side: int) -> bool:
    """Unmark these words on one side of a changed passage, if they are marked there."""
    wanted = [word.key for word in piece]
    for index, swap in enumerate(whole.swaps):
        words = swap[side]
        keys = [word.key for word in words]
        for at in range(len(keys) - len(wanted) + 1):
            if keys[at] == wanted[0] and keys[at : at + len(wanted)] == wanted:
                head, tail = words[:at], words[at + len(wanted) :]
                if side:
                    parts = Swap(swap.old, head), Swap((), tail)
                else:
                    parts = Swap(head, swap.new), Swap(tail, ())
                whole.swaps[index : index + 1] = [part for part in parts if part.old or part.new]
                return True
    return False
