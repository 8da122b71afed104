"""Work out how changed texts affected each Service's Cases, and save that in its history."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from smallprint.analysis.diff import Names, compare
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.store.changes import (
    Comparison,
    earlier_texts,
    next_comparison,
    save_change,
    uncompared,
)
from smallprint.store.models import Change
from smallprint.store.models.records import ScoredSpan
from smallprint.text.reading import read_text
from smallprint.text.screening import Screened, screen

# Every page that lists an entry loads it whole. The texts are kept, so the rest can be found again.
_MOST_EDITS = 1_000


def compare_waiting(engine: Engine, only_service: int | None = None) -> Iterator[Change]:
    waiting = uncompared().values_list("document__service", flat=True)
    for service in [only_service] if only_service else dict.fromkeys(waiting):
        while comparison := next_comparison(service):
            pairs = dict(_readable_pairs(comparison))
            old, new = (engine.search([pair[side] for pair in pairs.values()]) for side in (0, 1))
            found = dict(zip(pairs, _found_spans(engine, new), strict=True))
            names = [comparison.names[document] for document in pairs]
            changes = replace(compare(engine, old, new), names=Names(names, names))
            if change := save_change(comparison, changes.with_first_edits(_MOST_EDITS), found):
                yield change


def _found_spans(engine: Engine, evidence: Evidence) -> list[dict[int, list[ScoredSpan]]]:
    """Return each document's spans that reach their Case's threshold."""
    found: list[dict[int, list[ScoredSpan]]] = [defaultdict(list) for _ in evidence.documents]
    for case in engine.model.manifest.cases:
        for passage in (hit.passage for hit in evidence.hits.get(case.id, ())):
            if passage.score >= case.threshold:
                found[passage.document][case.id].append((passage.start, passage.end, passage.score))
    return found


def _readable_pairs(comparison: Comparison) -> Iterator[tuple[int, tuple[Screened, Screened]]]:
    """Yield the key and the old and new text of each Document for which both can be read.

    An imported text may be a bot wall. That must not count as losing clauses, so it is skipped, and
    the next text is compared with the last readable one.
    """
    for index, (before, after) in enumerate(zip(comparison.before, comparison.after, strict=True)):
        olds = map(_readable, chain([before], earlier_texts(comparison, index)))
        if (new := _readable(after)) and (old := next(filter(None, olds), None)):
            yield comparison.documents[index], (old, new)


def _readable(text: str) -> Screened | None:
    screened = screen(read_text(text, ""))
    return screened if screened.sentences else None
