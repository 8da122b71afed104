"""Score statements against one Question.

A kernel ridge regression tells the Question's wordings from its counter-examples and from ordinary
clauses. It has a closed form, so there is no training run.
"""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from smallprint.analysis.questions.polarity import clauses, denies
from smallprint.analysis.questions.question import Question
from smallprint.analysis.questions.terms import TermIndex
from smallprint.model.arrays import Floats
from smallprint.model.embedding import Embedder

FOUND_FROM = 0.5
_WORDS_WEIGHT, _RIDGE = 2.0, 1.0
_SLOPE, _MIDPOINT = 12.0, 0.4
_CANDIDATES = 30
_ANSWERS_NOTHING = -20.0


class Background:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder
        self.texts = (files(__package__) / "ordinary_clauses.txt").read_text("utf-8").splitlines()


class Matcher:
    def __init__(self, question: Question, background: Background) -> None:
        self._embedder = background.embedder
        wordings = [question.statement, *question.examples]
        self._wordings = TermIndex(wordings)
        self._known = TermIndex([*wordings, *question.counter_examples, *background.texts])
        self._embeddings = self._embedder.embed(self._known.texts)
        kernel = self._kernel(self._known.texts)
        targets = np.arange(len(kernel)) < len(wordings)
        weights = np.linalg.solve(kernel + _RIDGE * np.eye(len(kernel)), targets)
        self._weights = weights / (kernel @ weights)[targets].mean()

    def logits(self, statements: TermIndex, first_pass: bool) -> Floats:
        overlap = statements.similarities(self._wordings).sum(axis=1)
        ranked = [row for row in (-overlap).argsort(kind="stable") if statements.texts[row]]
        rows = ranked[:_CANDIDATES] if first_pass else ranked
        logits = np.full(len(overlap), _ANSWERS_NOTHING, np.float32)
        if texts := [statements.texts[row] for row in rows]:
            logits[rows] = _SLOPE * (self._kernel(texts) @ self._weights - _MIDPOINT)
            sides = {any(map(denies, clauses(text))) for text in self._wordings.texts}
            for row, text in zip(rows, texts, strict=True):
                if sides.isdisjoint(map(denies, clauses(text))):
                    logits[row] = min(logits[row], -0.5)
        return logits

    def _kernel(self, texts: Sequence[str]) -> Floats:
        cosines = self._embedder.embed(texts) @ self._embeddings.T
        return cosines**2 + _WORDS_WEIGHT * TermIndex(texts).similarities(self._known)
