"""Reread each Case's best candidates in their context, and let that pick the quote."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from smallprint.analysis.search import FirstStageSearch, OffLimits, Span
from smallprint.analysis.statements import StatementSearch, quoted_whole
from smallprint.model.arrays import Floats
from smallprint.model.scorer import to_score
from smallprint.model.second_stage.excerpts import Excerpt, excerpt_of
from smallprint.model.second_stage.scorer import Candidate, Readings, SecondStageScorer
from smallprint.text.sentences import Sentence


class SearchInContext:
    def __init__(self, first: FirstStageSearch, second: SecondStageScorer) -> None:
        self.first, self.second = StatementSearch(first, second.ratings), second
        self._floor = second.stage.floor

    def best_spans(
        self, sentences: Sequence[Sentence], off_limits: OffLimits, cases: Collection[int] | None
    ) -> dict[int, list[Span]]:
        spans = self.first.best_statements(sentences, off_limits, cases)
        candidates = self._skim(sentences, spans)
        # Only a Case's leader is read. If reading makes it fall behind, the new leader is read too.
        readings: Readings = {}
        while leaders := _unread_leaders(candidates.values()):
            self.second.read(leaders, readings)
        # A runner-up that may be reversed is not worth reading, and is no evidence unread.
        suspects = (c for own in candidates.values() for c in own.values() if c.suspected)
        for each in suspects:
            each.logit = min(each.logit, self._floor)
        return {
            id: sorted(
                _rescored(sentences, own, candidates[id], off_limits.get(id, ())),
                key=lambda span: -span.logit,
            )
            for id, own in spans.items()
        }

    def every_span(
        self, sentences: Sequence[Sentence], thresholds: Mapping[int, float]
    ) -> dict[int, list[Span]]:
        floors = dict.fromkeys(thresholds, to_score(self._floor))
        spans = self.first.every_statement(sentences, floors)
        candidates = self._skim(sentences, spans)
        unsure = [
            each for own in candidates.values() for each in own.values() if each.needs_reading
        ]
        self.second.read(unsure, {})
        return {
            id: [s for s in _rescored(sentences, own, candidates[id]) if s.score >= thresholds[id]]
            for id, own in spans.items()
        }

    def score_spans(self, spans: Sequence[Sequence[Sentence]]) -> Floats:
        logits = self.first.score_spans(spans)
        excerpts = [excerpt_of(span) for span in spans]
        cells = np.argwhere(logits >= self._floor).tolist()
        candidates = [
            Candidate(excerpts[row], column, logits[row, column].item()) for row, column in cells
        ]
        self.second.skim(candidates)
        self.second.read([each for each in candidates if each.needs_reading], {})
        for (row, column), candidate in zip(cells, candidates, strict=True):
            logits[row, column] = candidate.logit
        return logits

    def _skim(
        self, sentences: Sequence[Sentence], spans: Mapping[int, Sequence[Span]]
    ) -> dict[int, dict[Span, Candidate]]:
        """Spans under the floor are no candidates. They keep their logits, and are never found."""
        excerpts: dict[tuple[int, int], Excerpt] = {}

        def candidate(span: Span, case_id: int) -> Candidate:
            if (place := (span.first, span.last)) not in excerpts:
                excerpts[place] = excerpt_of(sentences[span.first : span.last + 1])
            return Candidate(excerpts[place], self.first.columns[case_id], span.logit)

        candidates = {
            id: {span: candidate(span, id) for span in own if span.logit >= self._floor}
            for id, own in spans.items()
        }
        self.second.skim([each for own in candidates.values() for each in own.values()])
        return candidates


def _unread_leaders(cases: Iterable[Mapping[Span, Candidate]]) -> list[Candidate]:
    leaders = (max(own.values(), key=lambda each: each.logit) for own in cases if own)
    return [leader for leader in leaders if leader.needs_reading]


def _rescored(
    sentences: Sequence[Sentence],
    spans: Iterable[Span],
    candidates: Mapping[Span, Candidate],
    off_limits: Iterable[tuple[int, int]] = (),
) -> Iterable[Span]:
    """Give the candidates their new logits, and the answer or list that is quoted with them."""
    for span in spans:
        if candidate := candidates.get(span):
            yield quoted_whole(sentences, span._replace(logit=candidate.logit), off_limits)
        else:
            yield span
