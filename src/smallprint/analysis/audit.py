"""Audit a quote that someone has already chosen, against its own Case and all the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from smallprint.analysis.engine import Engine
from smallprint.model.scorer import to_logit, to_score
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.language import ENGLISH, detect_language
from smallprint.text.limits import MAX_SENTENCES
from smallprint.text.quotes import Offsets
from smallprint.text.sentences import Sentence, span_text, widen

_MOST_SENTENCES = 40
# This cap is in logits. The denial veto can subtract dozens, but so large a shortfall only means
# that the quote misses its threshold.
_MOST_SHORTFALL = 8.0
_WEIGHT_OF_A_RIVAL = 0.25


@dataclass(frozen=True)
class QuoteAudit:
    """The model's audit of one quote.

    `doubt` ranks the quotes that score below their threshold. It is None for the others.
    """

    score: float
    threshold: float
    probability: float | None = None
    doubt: float | None = None
    better_case: int | None = None


class QuoteAuditor:
    """Audits the quotes of documents in one language."""

    def __init__(self, engine: Engine, language: str = ENGLISH) -> None:
        self._engine, self._language = engine, language
        self._cases = list(engine.calibration(language).cases.values())
        self._columns = {case.id: column for column, case in enumerate(self._cases)}
        self._likely = np.array(
            [
                np.inf
                if case.experimental or case.id not in engine.catalogue
                else to_logit(case.likely)
                for case in self._cases
            ]
        )

    def audit(self, case_id: int | None, quote: Sequence[Sentence]) -> QuoteAudit | None:
        """Return None for a Case that the model lacks, or a quote in another language."""
        column, whole = self._columns.get(case_id or 0), span_text(quote)
        if column is None or not whole or not self._is_in_language(whole):
            return None
        spans = [quote, *([sentence] for sentence in quote[:_MOST_SENTENCES])]
        logits = self._engine.score_spans(spans, self._language).max(axis=0)
        score, threshold = to_score(logits[column]), self._cases[column].threshold
        probability = self._cases[column].probability(score)
        if score >= threshold:
            return QuoteAudit(score, threshold, probability)
        leads = logits - self._likely
        rival = int(leads.argmax())
        shortfall = min(to_logit(threshold) - logits[column], _MOST_SHORTFALL)
        doubt = float(shortfall + _WEIGHT_OF_A_RIVAL * max(leads[rival], 0))
        return QuoteAudit(
            score,
            threshold,
            probability,
            doubt,
            self._cases[rival].id if leads[rival] >= 0 else None,
        )

    def _is_in_language(self, quote: str) -> bool:
        # A short quote is enough to tell English from the rest, but not Spanish from Portuguese.
        return (detect_language(quote) == ENGLISH) == (self._language == ENGLISH)


def quoted_sentences(
    document: Sequence[Sentence], offsets: Offsets | None, quote: str
) -> Sequence[Sentence]:
    """Return the document's sentences that a quote touches.

    If the quote is not in the document, split the quote itself into sentences.
    """
    place = widen(document, *offsets) if offsets else range(0)
    return document[place.start : place.stop] or sentences_in_context(quote, MAX_SENTENCES)
