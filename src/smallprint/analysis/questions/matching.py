"""Score a document's statements against one Question, by their meaning and by their words."""

import numpy as np

from smallprint.analysis.questions.polarity import Stance, contradicts, stance_of
from smallprint.analysis.questions.question import MIN_EXAMPLES, Question
from smallprint.analysis.questions.terms import TermIndex
from smallprint.model.arrays import Floats
from smallprint.model.embedding import Embedder

FOUND_FROM = 0.5
# A likeness of 1 is that of the Question's own wordings to each other. This one is just found.
_LIKENESS_TO_FIND = 0.55
_LOGITS_PER_LIKENESS = 15.0
# The first pass keeps this many statements, and any others whose words are alike enough.
_CANDIDATES, _WORDS_TO_BE_A_CANDIDATE = 12, 0.3
# A denial or a look-alike is never found, but still outranks a passage about something else.
_MOST_IF_RULED_OUT = -1.0
_UNREAD = -20.0


class Matcher:
    """The Question's wordings are its statement and its examples."""

    def __init__(self, question: Question, embedder: Embedder) -> None:
        texts = [question.statement, *question.examples, *question.counter_examples]
        self._wordings = slice(1 + len(question.examples))
        self._counter_examples = range(self._wordings.stop, len(texts))
        self._embedder, self._terms = embedder, TermIndex(texts)
        self._embeddings = embedder.embed(texts)
        self._stances = [stance_of(text) for text in texts]
        self._usual_words = self._usual(self._terms.similarities(self._terms))
        self._usual_meaning = self._usual(self._embeddings @ self._embeddings.T)

    def logits(self, statements: TermIndex, first_pass: bool) -> Floats:
        """Return a logit for each statement. An empty one answers nothing."""
        words = statements.similarities(self._terms) / self._usual_words
        overlap = words[:, self._wordings].mean(axis=1)
        rows = [row for row in (-overlap).argsort(kind="stable").tolist() if statements.texts[row]]
        if first_pass:
            rows = rows[: max(_CANDIDATES, int((overlap >= _WORDS_TO_BE_A_CANDIDATE).sum()))]
        logits = np.full(len(overlap), _UNREAD, np.float32)
        texts = [statements.texts[row] for row in rows]
        for row, text, embedding in zip(rows, texts, self._embedder.embed(texts), strict=True):
            meaning = self._embeddings @ embedding / self._usual_meaning
            logits[row] = self._logit(text, (words[row] + meaning) / 2)
        return logits

    def _logit(self, text: str, likeness: Floats) -> float:
        logit = _LOGITS_PER_LIKENESS * (float(likeness[self._wordings].mean()) - _LIKENESS_TO_FIND)
        if logit > _MOST_IF_RULED_OUT and self._rules_out(stance_of(text), likeness):
            return _MOST_IF_RULED_OUT
        return logit

    def _rules_out(self, stance: Stance, likeness: Floats) -> bool:
        """Whether a statement denies the Question, or is more like a counter-example."""
        if contradicts(stance, self._stances[self._wordings]):
            return True
        nearest_wording = likeness[self._wordings].max()
        # A counter-example that denies the Question is also very like the passages that affirm it.
        return any(
            likeness[at] > nearest_wording and not contradicts(stance, [self._stances[at]])
            for at in self._counter_examples
        )

    def _usual(self, similarities: Floats) -> float:
        """Return how alike the wordings are, so that one threshold serves every Question.

        A wording's likeness to itself keeps the share that it has among the fewest wordings.
        Otherwise each further example would lower the bar.
        """
        among = similarities[self._wordings, self._wordings]
        itself = np.eye(len(among), dtype=bool)
        return float(among[itself].mean() + MIN_EXAMPLES * among[~itself].mean()) / (
            1 + MIN_EXAMPLES
        )
