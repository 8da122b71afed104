"""Find each Case's best span in one document."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np

from smallprint.model.arrays import Flags, Floats
from smallprint.model.scorer import Scorer, to_score
from smallprint.text.sentences import Sentence, span_text

OffLimits = Mapping[int, Iterable[tuple[int, int]]]

MAX_NEIGHBOURS = 5
# These three are in logits. A quote grows only if that raises its logit by MIN_GAIN. Spans and
# neighbours that score far too low to prove the Case are not tried.
MIN_GAIN = 0.5
MIN_LOGIT_TO_GROW = -2.0
MIN_NEIGHBOUR_LOGIT = -3.0
_RUNNERS_UP = 8
_TEXTS_AT_ONCE = 2_000


class Span(NamedTuple):
    """A run of sentences, from index `first` to index `last` inclusive.

    `core` is the index of the sentence that the span grew from.
    """

    first: int
    last: int
    logit: float
    core: int

    @property
    def score(self) -> float:
        return to_score(self.logit)


class Search(Protocol):
    def best_spans(
        self, sentences: Sequence[Sentence], off_limits: OffLimits, cases: Collection[int] | None
    ) -> dict[int, list[Span]]:
        """Return each Case's best span, then its next best. None touches `off_limits`."""

    def every_span(
        self, sentences: Sequence[Sentence], thresholds: Mapping[int, float]
    ) -> dict[int, list[Span]]:
        """Return every sentence that reaches a threshold, even if the first pass skips it."""

    def score_spans(self, spans: Sequence[Sequence[Sentence]]) -> Floats:
        """Score spans that are already chosen. The logits have a column for each Case."""


@dataclass(frozen=True)
class FirstStageSearch:
    """The whole search, for a model that has no second stage."""

    scorer: Scorer

    def best_spans(
        self, sentences: Sequence[Sentence], off_limits: OffLimits, cases: Collection[int] | None
    ) -> dict[int, list[Span]]:
        return find_spans(self.scorer, sentences, off_limits, cases)

    def every_span(
        self, sentences: Sequence[Sentence], thresholds: Mapping[int, float]
    ) -> dict[int, list[Span]]:
        wanted = np.tile(np.isin(self.scorer.case_ids, list(thresholds)), (len(sentences), 1))
        logits = _logits(self.scorer, [span_text([sentence]) for sentence in sentences], wanted)
        return {
            case_id: [
                Span(row, row, logit, row)
                for row, logit in enumerate(logits[:, column].tolist())
                if to_score(logit) >= threshold
            ]
            for column, case_id in enumerate(self.scorer.case_ids)
            if (threshold := thresholds.get(case_id)) is not None
        }

    def score_spans(self, spans: Sequence[Sequence[Sentence]]) -> Floats:
        wanted = np.ones((len(spans), len(self.scorer.case_ids)), bool)
        return _logits(self.scorer, [span_text(span) for span in spans], wanted)


def find_spans(
    scorer: Scorer,
    sentences: Sequence[Sentence],
    off_limits: OffLimits | None = None,
    cases: Collection[int] | None = None,
) -> dict[int, list[Span]]:
    """Return each Case's best span, then its next best sentences. None touches `off_limits`."""
    if not sentences:
        return {}
    texts = [span_text([sentence]) for sentence in sentences]
    relevance = np.concatenate([scorer.relevance(texts[part]) for part in _parts(len(texts))])
    relevance[[not text for text in texts]] = -np.inf
    _rule_out(relevance, scorer.case_ids, sentences, off_limits or {})
    if cases is not None:
        relevance[:, ~np.isin(scorer.case_ids, list(cases))] = -np.inf
    # The most relevant sentence for each Case is always scored, even if its relevance is low.
    wanted = np.isfinite(relevance) & (relevance >= np.minimum(relevance.max(axis=0), 0))
    logits = np.where(wanted, _logits(scorer, texts, wanted), -np.inf)
    best = {
        column: Span(row, row, float(logits[row, column]), row)
        for column, row in enumerate(logits.argmax(axis=0).tolist())
        if np.isfinite(logits[row, column])
    }
    for direction in (1, -1):
        best |= _grow(scorer, sentences, logits, best, direction)
    ranked = _ranked_rows(logits)
    return {
        scorer.case_ids[column]: [span, *_runners_up(ranked[column], span)]
        for column, span in best.items()
    }


def _parts(count: int) -> list[slice]:
    return [slice(at, at + _TEXTS_AT_ONCE) for at in range(0, count, _TEXTS_AT_ONCE)]


def _logits(scorer: Scorer, texts: Sequence[str], wanted: Flags) -> Floats:
    """Score each distinct text once."""
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    distinct, rows = list(places), [places[text] for text in texts]
    needed = np.zeros((len(distinct), len(scorer.case_ids)), bool)
    for row, cells in zip(rows, wanted, strict=True):
        needed[row] |= cells
    logits = np.zeros(needed.shape, np.float32)
    read = np.flatnonzero(needed.any(axis=1))
    for part in _parts(len(read)):
        logits[read[part]] = scorer.logits([distinct[at] for at in read[part]], needed[read[part]])
    return logits[rows]


def _rule_out(
    cells: Floats, case_ids: Sequence[int], sentences: Sequence[Sentence], off_limits: OffLimits
) -> None:
    starts, ends = np.array([(sentence.start, sentence.end) for sentence in sentences]).T
    for column, case_id in enumerate(case_ids):
        for start, end in off_limits.get(case_id, ()):
            cells[(starts < end) & (start < ends), column] = -np.inf


def _grow(
    scorer: Scorer,
    sentences: Sequence[Sentence],
    logits: Floats,
    best: dict[int, Span],
    direction: int,
) -> dict[int, Span]:
    """Extend all Cases' spans on one side, for as long as each new sentence adds MIN_GAIN."""
    grown: dict[int, Span] = {}
    growing = {column: span for column, span in best.items() if span.logit >= MIN_LOGIT_TO_GROW}
    for _ in range(MAX_NEIGHBOURS):
        tries = []
        for column, span in growing.items():
            row = span.last + 1 if direction > 0 else span.first - 1
            if 0 <= row < len(sentences) and logits[row, column] >= MIN_NEIGHBOUR_LOGIT:
                tries.append((column, min(row, span.first), max(row, span.last)))
        wanted = np.eye(len(scorer.case_ids), dtype=bool)[[column for column, _, _ in tries]]
        longer = _logits(scorer, [span_text(sentences[a : b + 1]) for _, a, b in tries], wanted)
        growing = {
            column: Span(first, last, float(row_logits[column]), growing[column].core)
            for (column, first, last), row_logits in zip(tries, longer, strict=True)
            if row_logits[column] >= growing[column].logit + MIN_GAIN
        }
        grown |= growing
    return grown


def _ranked_rows(logits: Floats) -> list[Iterable[tuple[int, float]]]:
    """Return each column's leading rows with their logits, enough to pass over any span."""
    scored = np.flatnonzero((logits > -np.inf).any(axis=1))
    order = np.argsort(-logits[scored], axis=0, kind="stable")
    rows = scored[order[: _RUNNERS_UP + 2 * MAX_NEIGHBOURS + 1]]
    return list(map(zip, rows.T.tolist(), np.take_along_axis(logits, rows, 0).T.tolist()))


def _runners_up(ranked: Iterable[tuple[int, float]], best: Span) -> list[Span]:
    return [
        Span(row, row, logit, row)
        for row, logit in islice(ranked, _RUNNERS_UP + best.last - best.first + 1)
        if logit > -np.inf and not best.first <= row <= best.last
    ]
