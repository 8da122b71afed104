"""Find the passages of a service's documents that answer each Question."""

import threading
from collections.abc import Sequence

from cachetools import LRUCache

from smallprint.analysis.evidence import Evidence, Hit, hit_at
from smallprint.analysis.questions.file import MAX_QUESTIONS
from smallprint.analysis.questions.matching import FOUND_FROM, Matcher
from smallprint.analysis.questions.question import Question
from smallprint.analysis.questions.terms import TermIndex
from smallprint.analysis.search import Span
from smallprint.model.embedding import Embedder
from smallprint.report import Answer
from smallprint.text.sentences import Sentence, stated_text


class Answerer:
    def __init__(self, embedder: Embedder, first_pass: bool) -> None:
        """With `first_pass`, only the sentences that share most words with a Question are read."""
        self._embedder, self._first_pass = embedder, first_pass
        self._matchers: LRUCache[Question, Matcher] = LRUCache(2 * MAX_QUESTIONS)
        self._lock = threading.Lock()

    def answers(
        self, evidence: Evidence, questions: Sequence[Question], *, found_only: bool
    ) -> tuple[Answer, ...]:
        hits = self._hits(evidence, questions)
        answers = (_answer(question, ranked[0]) for question, ranked in hits.items() if ranked)
        return tuple(answer for answer in answers if answer.found or not found_only)

    def every_hit(
        self, evidence: Evidence, questions: Sequence[Question]
    ) -> dict[Question, list[Hit]]:
        """Return every passage that is found."""
        return {
            question: [hit for hit in ranked if hit.passage.score >= FOUND_FROM]
            for question, ranked in self._hits(evidence, questions).items()
        }

    def _hits(self, evidence: Evidence, questions: Sequence[Question]) -> dict[Question, list[Hit]]:
        """Return each document's best passage and any others that are found, best first."""
        hits: dict[Question, list[Hit]] = {question: [] for question in questions}
        for index, (document, sentences) in enumerate(
            zip(evidence.documents, evidence.sentences, strict=True)
        ):
            if not sentences:
                continue
            statements = TermIndex([_statement(sentence) for sentence in sentences])
            for question in questions:
                logits = self._matcher(question).logits(statements, self._first_pass)
                ranked = (-logits).argsort(kind="stable").tolist()
                for row in ranked:
                    last = row + sentences[row].context.quoted_with
                    span = Span(row, last, logits[row].item(), row)
                    if span.score < FOUND_FROM and row != ranked[0]:
                        break
                    hits[question].append(hit_at(index, document, sentences, span))
        return {q: sorted(own, key=lambda hit: -hit.passage.score) for q, own in hits.items()}

    def _matcher(self, question: Question) -> Matcher:
        with self._lock:
            if question not in self._matchers:
                self._matchers[question] = Matcher(question, self._embedder)
            return self._matchers[question]


def _answer(question: Question, hit: Hit) -> Answer:
    passage = hit.passage
    return Answer(
        question=question.id,
        statement=question.statement,
        score=passage.score,
        found=passage.score >= FOUND_FROM,
        document=passage.document,
        start=passage.start,
        end=passage.end,
        quote=passage.quote,
        lead_in=passage.lead_in,
        page=passage.page,
        heading=passage.heading,
    )


def _statement(sentence: Sentence) -> str:
    """Headings, definitions and the like state nothing."""
    return stated_text([sentence]) if sentence.context.role == "statement" else ""
