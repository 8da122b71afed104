"""Measure one Case's classifier on the validation services while it trains."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.metrics import f1_score, precision_recall_curve

from smallprint.analysis.search import find_spans
from smallprint.model.arrays import Flags, Floats
from smallprint.model.per_case.classifier import Classifier
from smallprint.model.per_case.prefilter import Prefilter, count_terms
from smallprint.model.scorer import Scorer
from smallprint.text.sentences import Sentence
from smallprint.training.data.documents import LabelledDocument
from smallprint.training.evaluation.outcomes import Best, Outcome, document_outcomes
from smallprint.training.hardware import by_length, fast_arithmetic
from smallprint.training.per_case.data import CaseData


def best_cut(outcomes: Sequence[Outcome], beta: float) -> tuple[float, float]:
    """Return the best F-score, and the document score that gives it as a threshold."""
    labels, scores = [o.positive for o in outcomes], [o.best.score for o in outcomes]
    precision, recall, cuts = precision_recall_curve(labels, scores)
    f_scores = (1 + beta**2) * precision * recall / np.maximum(beta**2 * precision + recall, 1e-9)
    # A document with no span scores zero, and no threshold can find anything in it.
    best = int(np.argmax(np.where(cuts > 0, f_scores[:-1], -1)))
    return (float(f_scores[best]), float(cuts[best])) if cuts[best] > 0 else (0.0, 0.5)


class Judge:
    """It is also a scorer for the classifier as it stands: in batches, so quick but inexact."""

    def __init__(
        self,
        classifier: Classifier,
        prefilter: Prefilter,
        case_id: int,
        validation: CaseData,
        documents: list[LabelledDocument],
        sample_of_each_label: int,
    ) -> None:
        self.case_ids: Sequence[int] = [case_id]
        self._classifier, self._prefilter = classifier, prefilter
        self._spans, self._validation = validation.spans(case_id), validation
        positive = [labels for labels in documents if case_id in labels.positive]
        negative = [labels for labels in documents if case_id in labels.negative]
        self._documents, draw = positive + negative, random.Random(0)
        self._sample = [
            labels
            for group in (positive, negative)
            for labels in draw.sample(group, min(len(group), sample_of_each_label))
        ]

    def span_f1(self) -> float:
        found = self.logits(list(self._spans))[:, 0] > 0
        return float(f1_score(list(self._spans.values()), found, zero_division=0))

    def sampled_document_f1(self) -> float:
        return best_cut(self._outcomes(self, self._sample), beta=1)[0]

    def outcomes(self, scorer: Scorer) -> list[Outcome]:
        return self._outcomes(scorer, self._documents)

    def relevance(self, texts: Sequence[str]) -> Floats:
        return self._prefilter.margins([count_terms(text) for text in texts])[:, None]

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        classifier, logits = self._classifier, np.zeros((len(texts), 1), np.float32)
        rows = np.arange(len(texts)) if wanted is None else np.flatnonzero(wanted)
        spans = classifier.tokens([texts[row] for row in rows.tolist()])
        with torch.no_grad(), fast_arithmetic(classifier.device):
            for part in by_length(spans, classifier.device):
                logits[rows[part], 0] = classifier.logits([spans[i] for i in part]).cpu().numpy()
        return logits

    def _outcomes(self, scorer: Scorer, documents: list[LabelledDocument]) -> list[Outcome]:
        scored = {d.id: _best_spans(scorer, self._validation.sentences_of(d.id)) for d in documents}
        return document_outcomes(documents, scored)[self.case_ids[0]]


def _best_spans(scorer: Scorer, sentences: Sequence[Sentence]) -> dict[int, Best]:
    return {
        case_id: Best(span.score, sentences[span.first].start, sentences[span.last].end)
        for case_id, (span, *_) in find_spans(scorer, sentences).items()
    }
