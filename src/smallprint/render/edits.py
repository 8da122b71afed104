"""Word an edit for people, with its changed words marked."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from smallprint.analysis.diff import Changes, Edit, EditedPassage, FactChange, Names
from smallprint.render.facts import FACT_LABELS, value_in_words
from smallprint.render.outline import printable
from smallprint.text.markup import mask, tidy

# A masked text has no control characters of its own.
_EDGE = "\x05"
_LONGEST_HEADING = 80
_CONTEXT_WORDS, _CHANGED_WORDS = 10, 30


class Piece(NamedTuple):
    text: str
    changed: bool


def pieces(passage: EditedPassage) -> list[Piece]:
    """Return the passage as one plain line, cut where its changed words start and end."""
    masked = mask(passage.quote)
    edges = [0, *(at - passage.start for mark in passage.marks for at in mark), len(masked)]
    line = tidy(_EDGE.join(masked[start:end] for start, end in pairwise(edges)))
    parts = enumerate(line.split(_EDGE))
    return [Piece(printable(text), bool(index % 2)) for index, text in parts if text]


def abridged(parts: Sequence[Piece]) -> list[Piece]:
    """Cut the middle out of long pieces. Unchanged words stay only where they are near a change."""
    kept = []
    for index, (text, changed) in enumerate(parts):
        words, most = text.split(" "), _CHANGED_WORDS if changed else _CONTEXT_WORDS
        head = words[:most] if changed or index > 0 or len(parts) == 1 else []
        tail = words[-most:] if changed or index < len(parts) - 1 else []
        is_long = len(words) > len(head) + len(tail) + _CONTEXT_WORDS // 2
        kept.append(Piece(" ".join([*head, "…", *tail]) if is_long else text, changed))
    return kept


def fact_change_words(change: FactChange) -> str:
    """Return, say, "Data kept for 30 days, now 5 years (server logs)"."""
    label = FACT_LABELS[change.kind]
    label += " " if label.endswith((" for", " with")) else ": "
    old, new = (
        "" if value is None else value_in_words(change.kind, value)
        for value in (change.old, change.new)
    )
    subject = f" ({change.subject})" if change.subject else ""
    if old and new:
        return printable(f"{label}{old}, now {new}{subject}")
    return printable(f"{label}{old or new}{subject}, {'newly' if new else 'no longer'} stated")


def place_words(edit: Edit, names: Names) -> str:
    """Return the edit's heading, and its document if there are several."""
    passage, own_names = (edit.new, names.new) if edit.new else (edit.old, names.old)
    if not passage:
        return ""
    heading = textwrap.shorten(passage.heading or "", _LONGEST_HEADING, placeholder="…")
    several = max(len(names.old), len(names.new)) > 1
    parts = [
        heading and f"under “{heading}”",
        f"in {own_names[passage.document]}" if several else "",
    ]
    return printable(", ".join(filter(None, parts)))


def folded(edits: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.importance == "minor"]


def edit_tally(changes: Changes) -> str:
    """Return, say, "12 edits (1 reversal, 3 minor).", or "" if edits were not looked for."""
    if changes.edit_count is None:
        return ""
    reversals = sum(edit.importance == "reversal" for edit in changes.edits)
    minor = len(folded(changes.edits))
    notes = [counted(reversals, "reversal")] * bool(reversals) + [f"{minor:,} minor"] * bool(minor)
    total = counted(changes.edit_count, "edit") if changes.edit_count else "No edits"
    return f"{total} ({', '.join(notes)})." if notes else f"{total}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
