"""Search only what a document states about its ordinary users."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from smallprint.analysis.search import FirstStageSearch, OffLimits, Span
from smallprint.cases import ABOUT_CHILDREN, Rating
from smallprint.model.arrays import Floats
from smallprint.model.second_stage.excerpts import states_nothing, without_trailing_quote
from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.sentences import Sentence

_PROVES_NOTHING = -20.0


class StatementSearch:
    """The first stage, passing over headings, definitions and sections for narrow groups."""

    def __init__(self, first: FirstStageSearch, ratings: Sequence[Rating]) -> None:
        """`ratings` has an entry for each of the scorer's Cases."""
        self._first = first
        self.columns = {id: column for column, id in enumerate(first.scorer.case_ids)}
        # A section for children or job applicants proves none of these.
        self._about_everyone = np.array(
            [
                rating != "neutral" and id != ABOUT_CHILDREN
                for id, rating in zip(self.columns, ratings, strict=True)
            ]
        )

    def best_spans(
        self, sentences: Sequence[Sentence], off_limits: OffLimits, cases: Collection[int] | None
    ) -> dict[int, list[Span]]:
        return {
            id: sorted(
                (quoted_whole(sentences, span, off_limits.get(id, ())) for span in own),
                key=lambda span: -span.logit,
            )
            for id, own in self.best_statements(sentences, off_limits, cases).items()
        }

    def every_span(
        self, sentences: Sequence[Sentence], thresholds: Mapping[int, float]
    ) -> dict[int, list[Span]]:
        return {
            id: [quoted_whole(sentences, span) for span in own if span.score >= thresholds[id]]
            for id, own in self.every_statement(sentences, thresholds).items()
        }

    def score_spans(self, spans: Sequence[Sequence[Sentence]]) -> Floats:
        logits = self._first.score_spans([_statements(without_trailing_quote(s)) for s in spans])
        logits[[states_nothing(span) for span in spans]] = _PROVES_NOTHING
        narrow = [is_for_a_narrow_group(span[0].context) for span in spans]
        logits[np.outer(narrow, self._about_everyone).astype(bool)] = _PROVES_NOTHING
        return logits

    def best_statements(
        self, sentences: Sequence[Sentence], off_limits: OffLimits, cases: Collection[int] | None
    ) -> dict[int, list[Span]]:
        spans = self._first.best_spans(_statements(sentences), off_limits, cases)
        return self._for_ordinary_users(sentences, spans)

    def every_statement(
        self, sentences: Sequence[Sentence], thresholds: Mapping[int, float]
    ) -> dict[int, list[Span]]:
        statements = _statements(sentences)
        spans = self._first.every_span(statements, thresholds)
        spans = {id: [s for s in own if statements[s.core].text] for id, own in spans.items()}
        return self._for_ordinary_users(sentences, spans)

    def _for_ordinary_users(
        self, sentences: Sequence[Sentence], spans: Mapping[int, Sequence[Span]]
    ) -> dict[int, list[Span]]:
        narrow = [is_for_a_narrow_group(sentence.context) for sentence in sentences]
        return {
            id: [
                span._replace(logit=_PROVES_NOTHING)
                if narrow[span.core] and self._about_everyone[self.columns[id]]
                else span
                for span in own
            ]
            for id, own in spans.items()
        }


def quoted_whole(
    sentences: Sequence[Sentence], span: Span, off_limits: Iterable[tuple[int, int]] = ()
) -> Span:
    """Add the answer or list that is quoted with the span, unless that is off limits."""
    last = span.last + sentences[span.last].context.quoted_with
    if last == span.last:
        return span
    start, end = sentences[span.first].start, sentences[last].end
    barred = any(start < their_end and their_start < end for their_start, their_end in off_limits)
    return span if barred else span._replace(last=last)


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
