"""Work out how changed texts affected each Service's Cases, and save that in its history."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from smallprint.analysis.diff import Names, compare
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.store.changes import (
    Comparison,
    Found,
    earlier_texts,
    next_comparison,
    save_change,
    uncompared,
)
from smallprint.store.models import Change
from smallprint.store.models.records import ScoredSpan
from smallprint.text.reading import read_text
from smallprint.text.screening import Screened

# Every page that lists an entry loads it whole. The texts are kept, so the rest can be found again.
_MOST_EDITS = 1_000
_log = logging.getLogger(__name__)


def compare_waiting(engine: Engine, only_service: int | None = None) -> Iterator[Change]:
    waiting = uncompared().values_list("document__service", flat=True)
    for service in [only_service] if only_service else dict.fromkeys(waiting):
        while comparison := next_comparison(service):
            pairs = dict(_readable_pairs(engine, comparison))
            old, new = (engine.search([pair[side] for pair in pairs.values()]) for side in (0, 1))
            read = dict(zip(pairs, new.documents, strict=True))
            changed = (read.get(each.document_id) for each in comparison.text_changes)
            if problem := next((each.message for each in changed if each and each.message), None):
                _log.warning("A change must wait to be compared. %s", problem)
                break
            found = {
                key: Found(document.model, spans)
                for (key, document), spans in zip(read.items(), _found_spans(new), strict=True)
                if document.model
            }
            names = [comparison.names[document] for document in pairs]
            changes = replace(compare(engine, old, new), names=Names(names, names))
            if change := save_change(comparison, changes.with_first_edits(_MOST_EDITS), found):
                yield change


def _found_spans(evidence: Evidence) -> list[dict[int, list[ScoredSpan]]]:
    """Return each document's spans that reach their Case's threshold."""
    found: list[dict[int, list[ScoredSpan]]] = [defaultdict(list) for _ in evidence.documents]
    for case_id, hits in evidence.hits.items():
        for passage in (hit.passage for hit in hits if hit.found):
            found[passage.document][case_id].append((passage.start, passage.end, passage.score))
    return found


def _readable_pairs(
    engine: Engine, comparison: Comparison
) -> Iterator[tuple[int, tuple[Screened, Screened]]]:
    """Yield the key and the old and new text of each Document for which both can be read.

    An imported text may be a bot wall. That must not count as losing clauses, so it is skipped, and
    the next text is compared with the last readable one. A text in another language is skipped too.
    """
    for index, (before, after) in enumerate(zip(comparison.before, comparison.after, strict=True)):
        if not (new := engine.screen(read_text(after, ""))).sentences:
            continue
        for text in chain([before], earlier_texts(comparison, index)):
            old = engine.screen(read_text(text, ""))
            if old.sentences and old.document.language == new.document.language:
                yield comparison.documents[index], (old, new)
                break
