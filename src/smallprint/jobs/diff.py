"""Work out how changed texts affected each Service's Cases, and save that in its history."""

from collections.abc import Iterator
from itertools import chain

from smallprint.analysis.diff import compare
from smallprint.analysis.engine import Engine
from smallprint.store.changes import (
    Comparison,
    earlier_texts,
    next_comparison,
    save_change,
    uncompared,
)
from smallprint.store.models import Change
from smallprint.text.reading import read_text
from smallprint.text.screening import Screened, screen


def compare_waiting(engine: Engine) -> Iterator[Change]:
    for service in dict.fromkeys(uncompared().values_list("document__service", flat=True)):
        while comparison := next_comparison(service):
            pairs = list(_readable_pairs(comparison))
            old, new = (engine.search([pair[side] for pair in pairs]) for side in (0, 1))
            if change := save_change(comparison, compare(engine, old, new)):
                yield change


def _readable_pairs(comparison: Comparison) -> Iterator[tuple[Screened, Screened]]:
    """Yield the old and new text of each Document for which both can be read.

    An imported text may be a bot wall. That must not count as losing clauses, so it is skipped, and
    the next text is compared with the last readable one.
    """
    for index, (before, after) in enumerate(zip(comparison.before, comparison.after, strict=True)):
        olds = map(_readable, chain([before], earlier_texts(comparison, index)))
        if (new := _readable(after)) and (old := next(filter(None, olds), None)):
            yield old, new


def _readable(text: str) -> Screened | None:
    screened = screen(read_text(text, ""))
    return screened if screened.sentences else None
