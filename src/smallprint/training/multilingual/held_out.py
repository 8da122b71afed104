"""Score labelled passages that the multilingual model was not trained on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from smallprint.analysis.engine import Engine
from smallprint.analysis.search import Search
from smallprint.corpus.editions import Edition
from smallprint.corpus.reading import Corpus
from smallprint.model.scorer import to_score
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.sentences import Sentence
from smallprint.training.data.spans import FIRST_POSITIVE
from smallprint.training.multilingual.lessons import judged_spans
from smallprint.training.multilingual.written import Clause


class Trial(NamedTuple):
    """The model's `logit` for a passage and a Case, and the chance that the passage proves it."""

    language: str
    source: str
    case_id: int
    logit: float
    proves: float


class Examiner:
    def __init__(self, search: Search, case_ids: Sequence[int]) -> None:
        self._search = search
        self._columns = {id: column for column, id in enumerate(case_ids)}

    def judged(self, corpus: Corpus, language: str, source: str) -> list[Trial]:
        """Volunteers' Points are left out, because only the right ones were marked."""
        spans = [span for span in judged_spans(corpus) if span.annotation.in_context]
        labelled = [(s.sentences, s.case_id, s.kind >= FIRST_POSITIVE) for s in spans]
        return self._trials(language, source, labelled)

    def translated(self, clauses: Iterable[Clause], language: str) -> list[Trial]:
        labelled = [
            ([Sentence(0, len(text), text)], clause.case_id, clause.kind >= FIRST_POSITIVE)
            for clause in clauses
            if (text := clause.translations.get(language))
        ]
        return self._trials(language, "translated", labelled)

    def parallel(self, edition: Edition, teacher: Engine) -> Iterator[Trial]:
        """Judge each Case's best passage by what the teacher makes of the same English line."""
        english, chances = sentences_in_context(edition.english), defaultdict(list)
        line_of = Edition.line_finder(edition.english)
        for sentence, row in zip(english, teacher.score_spans([[s] for s in english]), strict=True):
            chances[line_of(sentence.start)].append(row)
        cases, line_of = teacher.model.manifest.cases, Edition.line_finder(edition.text)
        sentences = sentences_in_context(edition.text)
        for id, (best, *_) in self._search.best_spans(sentences, {}, None).items():
            column, rows = self._columns[id], chances[line_of(sentences[best.core].start)]
            score = max((to_score(row[column]) for row in rows), default=0.0)
            chance = cases[column].probability(score)
            proves = float(cases[column].is_shown(score)) if chance is None else chance
            yield Trial(edition.language, "parallel", id, best.logit, proves)

    def _trials(
        self, language: str, source: str, labelled: Sequence[tuple[Sequence[Sentence], int, bool]]
    ) -> list[Trial]:
        labelled = [each for each in labelled if each[1] in self._columns]
        if not labelled:
            return []
        logits = self._search.score_spans([span for span, _, _ in labelled])
        return [
            Trial(language, source, id, row[self._columns[id]].item(), float(proves))
            for (_, id, proves), row in zip(labelled, logits, strict=True)
        ]
