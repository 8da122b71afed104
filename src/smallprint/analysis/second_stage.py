"""Reread each Case's best candidates in their context, and let that pick the quote."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from smallprint.analysis.search import FirstStageSearch, OffLimits, Span
from smallprint.cases import ABOUT_CHILDREN
from smallprint.model.arrays import Floats
from smallprint.model.scorer import to_score
from smallprint.model.second_stage.excerpts import (
    Excerpt,
    excerpt_of,
    states_nothing,
    without_trailing_quote,
)
from smallprint.model.second_stage.scorer import Candidate, Readings, SecondStageScorer
from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.sentences import Sentence

_PROVES_NOTHING = -20.0


class SearchInContext:
    def __init__(self, first: FirstStageSearch, second: SecondStageScorer) -> None:
        self.first, self.second, self._floor = first, second, second.stage.floor
        self._columns = {id: column for column, id in enumerate(first.scorer.case_ids)}
        # A section for children or job applicants proves none of these.
        self._about_everyone = np.array(
            [
                rating != "neutral" and id != ABOUT_CHILDREN
                for id, rating in zip(first.scorer.case_ids, second.ratings, strict=True)
            ]
        )

    def best_spans(
        self, sentences: Sequence[Sentence], off_limits: OffLimits, cases: Collection[int] | None
    ) -> dict[int, list[Span]]:
        spans = self.first.best_spans(_statements(sentences), off_limits, cases)
        spans = self._for_ordinary_users(sentences, spans)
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
        statements = _statements(sentences)
        spans = self.first.every_span(statements, dict.fromkeys(thresholds, to_score(self._floor)))
        spans = {id: [s for s in own if statements[s.core].text] for id, own in spans.items()}
        spans = self._for_ordinary_users(sentences, spans)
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
        logits = self.first_logits(spans)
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

    def first_logits(self, spans: Sequence[Sequence[Sentence]]) -> Floats:
        """Return the first stage's logits, for what the spans state."""
        logits = self.first.score_spans([_statements(without_trailing_quote(s)) for s in spans])
        logits[[states_nothing(span) for span in spans]] = _PROVES_NOTHING
        narrow = [is_for_a_narrow_group(span[0].context) for span in spans]
        logits[np.outer(narrow, self._about_everyone).astype(bool)] = _PROVES_NOTHING
        return logits

    def _for_ordinary_users(
        self, sentences: Sequence[Sentence], spans: Mapping[int, Sequence[Span]]
    ) -> dict[int, list[Span]]:
        narrow = [is_for_a_narrow_group(sentence.context) for sentence in sentences]
        return {
            id: [
                replace(span, logit=_PROVES_NOTHING)
                if narrow[span.core] and self._about_everyone[self._columns[id]]
                else span
                for span in own
            ]
            for id, own in spans.items()
        }

    def _skim(
        self, sentences: Sequence[Sentence], spans: Mapping[int, Sequence[Span]]
    ) -> dict[int, dict[Span, Candidate]]:
        """Spans under the floor are no candidates. They keep their logits, and are never found."""
        excerpts: dict[tuple[int, int], Excerpt] = {}

        def candidate(span: Span, case_id: int) -> Candidate:
            if (place := (span.first, span.last)) not in excerpts:
                excerpts[place] = excerpt_of(sentences[span.first : span.last + 1])
            return Candidate(excerpts[place], self._columns[case_id], span.logit)

        candidates = {
            id: {span: candidate(span, id) for span in own if span.logit >= self._floor}
            for id, own in spans.items()
        }
        self.second.skim([each for own in candidates.values() for each in own.values()])
        return candidates


def _unread_leaders(cases: Iterable[Mapping[Span, Candidate]]) -> list[Candidate]:
    leaders = (max(own.values(), key=lambda each: each.logit) for own in cases if own)
    return [leader for leader in leaders if leader.needs_reading]


def _statements(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Restate each answered question, and blank what states nothing, so that it is passed over."""
    return [
        replace(sentence, text="", lead_in="")
        if sentence.context.role != "statement"
        else replace(sentence, text=sentence.context.restated)
        if sentence.context.restated
        else sentence
        for sentence in sentences
    ]


def _rescored(
    sentences: Sequence[Sentence],
    spans: Iterable[Span],
    candidates: Mapping[Span, Candidate],
    off_limits: Iterable[tuple[int, int]] = (),
) -> Iterable[Span]:
    """Give the candidates their new logits, and the answer or list that is quoted with them."""
    for span in spans:
        if not (candidate := candidates.get(span)):
            yield span
            continue
        last = span.last + sentences[span.last].context.quoted_with
        start, end = sentences[span.first].start, sentences[last].end
        barred = any(
            start < their_end and their_start < end for their_start, their_end in off_limits
        )
        yield Span(span.first, span.last if barred else last, candidate.logit, span.core)
