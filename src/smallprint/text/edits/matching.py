"""Set aside the units that both versions have, wherever they stand and however they are cut."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from smallprint.text.diff import negates
from smallprint.text.edits.units import Unit

# Such a line means something only where it stands, so two that swap places have changed.
BARE_VALUE = re.compile(r"yes|no|none|never|always|[\d.,%$€£]+(?:(?:hour|day|week|month|year)s?)?")
# Runs of units are looked up by this many opening characters, and this many of them are tried.
_OPENING, _TRIES = 12, 4
_LONGEST_RUN = 40


class Unmatched(NamedTuple):
    """`gap` counts the units before this one that both versions have in the same order."""

    row: int
    gap: int
    unit: Unit


def unmatched_units(
    old: Sequence[Unit], new: Sequence[Unit]
) -> tuple[list[Unmatched], list[Unmatched]]:
    """Return the units only in `old`, and those only in `new`."""
    in_order = dict(_in_order(old, new))
    matched = in_order | dict(_moved(old, new, in_order))
    turned = _in_an_opposite_list(old, new, matched)
    sides = (
        _without(old, matched.keys() - turned, set(in_order)),
        _without(new, {matched[row] for row in matched.keys() - turned}, set(in_order.values())),
    )
    recut = _recut(*sides)
    gone, fresh = ([each for each in side if each.unit not in recut] for side in sides)
    return gone, fresh


def _in_order(old: Sequence[Unit], new: Sequence[Unit]) -> Iterator[tuple[int, int]]:
    shared = {unit.key for unit in old} & {unit.key for unit in new}
    ids = {key: number for number, key in enumerate(shared)}
    ours, theirs = ([row for row, u in enumerate(side) if u.key in ids] for side in (old, new))
    keys = [ids[old[row].key] for row in ours], [ids[new[row].key] for row in theirs]
    for block in Levenshtein.opcodes(*keys).as_matching_blocks():
        yield from ((ours[block.a + n], theirs[block.b + n]) for n in range(block.size))


def _moved(
    old: Sequence[Unit], new: Sequence[Unit], in_order: dict[int, int]
) -> Iterator[tuple[int, int]]:
    def identity(units: Sequence[Unit], row: int) -> tuple[str, str]:
        key = units[row].key
        return key, units[row - 1].key if row and BARE_VALUE.fullmatch(key) else ""

    taken, waiting = set(in_order.values()), defaultdict[tuple[str, str], deque[int]](deque)
    for row in range(len(new)):
        if row not in taken:
            waiting[identity(new, row)].append(row)
    for row in range(len(old)):
        if row not in in_order and (rows := waiting.get(identity(old, row))):
            yield row, rows.popleft()


def _in_an_opposite_list(
    old: Sequence[Unit], new: Sequence[Unit], matched: dict[int, int]
) -> set[int]:
    """Return the old rows of the items that moved, say, from "We never:" to "We may:".

    Both lists must be in both versions. Otherwise it is the lead-in that was edited.
    """
    before, after = ([u.sentence.lead_in if u.sentence else "" for u in s] for s in (old, new))
    lasting = (set(before) & set(after)) - {""}
    return {
        ours
        for ours, theirs in matched.items()
        if {before[ours], after[theirs]} <= lasting
        and negates(before[ours]) != negates(after[theirs])
    }


def _without(units: Sequence[Unit], matched: set[int], in_order: set[int]) -> list[Unmatched]:
    left, gap = [], 0
    for row, unit in enumerate(units):
        if row not in matched:
            left.append(Unmatched(row, gap, unit))
        gap += row in in_order
    return left


def _recut(old: Sequence[Unmatched], new: Sequence[Unmatched]) -> set[Unit]:
    """Return the units of runs that have the same words, but are joined or cut differently."""
    openings = defaultdict[str, deque[list[Unit]]](deque)
    for run in _runs(new):
        openings[_opening(run)].append(run)
    recut: set[Unit] = set()
    for run in _runs(old):
        others = openings.get(_opening(run), deque())
        while others and others[0][0] in recut:
            others.popleft()
        for index in range(min(len(others), _TRIES)):
            same = _same_start(run, others[index])
            if len(same) > 2 and recut.isdisjoint(same):
                recut.update(same)
    return recut


def _runs(side: Sequence[Unmatched]) -> Iterator[list[Unit]]:
    """Yield each unit together with the unmatched ones that directly follow it."""
    for _, group in groupby(enumerate(side), lambda each: each[1].row - each[0]):
        units = [each.unit for _, each in group]
        yield from (units[first : first + _LONGEST_RUN] for first in range(len(units)))


def _opening(run: Sequence[Unit]) -> str:
    return "".join(unit.key[:_OPENING] for unit in run[:4])[:_OPENING]


def _same_start(ours: Sequence[Unit], theirs: Sequence[Unit]) -> list[Unit]:
    """Return the fewest opening units of both runs that spell the same, or none."""
    runs, spelled, taken = (iter(ours), iter(theirs)), ["", ""], []
    while unit := next(runs[side := len(spelled[1]) < len(spelled[0])], None):
        taken.append(unit)
        spelled[side] += unit.key
        if spelled[0] == spelled[1]:
            return taken
        if not (spelled[0].startswith(spelled[1]) or spelled[1].startswith(spelled[0])):
            break
    return []
