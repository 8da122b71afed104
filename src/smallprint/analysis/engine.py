"""The one path from text to findings.

Calibration, evaluation and every command score text through an `Engine`. A new stage of
the model is a new `Search`, which then reaches them all.
"""

import os
import threading
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from smallprint.analysis.evidence import Evidence, Hit, finding_for, hit_at
from smallprint.analysis.facts.extraction import facts_in
from smallprint.analysis.grade import WeighedCase, grade_with_range, weigh
from smallprint.analysis.questions.question import Question
from smallprint.analysis.search import FirstStageSearch, OffLimits, Search
from smallprint.batching import usable_cores
from smallprint.cases import RATINGS_WORST_FIRST, Catalogue, load_catalogue
from smallprint.model.arrays import Floats
from smallprint.model.folder import Model, load_model
from smallprint.model.loading import CachingScorer, load_scorer
from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.report import Answer, Document, Grade, GradeAccuracy, Report
from smallprint.text.screening import Screened, screen
from smallprint.text.sentences import Sentence

if TYPE_CHECKING:
    from smallprint.analysis.questions.answering import Answerer


class Engine:
    def __init__(
        self,
        model: Model | str | os.PathLike[str] | None = None,
        cores: int | None = None,
        runtime: Runtime = USUAL_RUNTIME,
        *,
        cache_scores: bool = False,
        catalogue: Catalogue | None = None,
        build_folder: Path | None = None,
    ) -> None:
        """`model` is a loaded model, a model folder, or None for the default one.

        With `cache_scores`, text that comes again in a later document is not scored again.
        `build_folder` is where the encoder is built, so that a temporary model leaves nothing in
        the user's cache.
        """
        self.model = model if isinstance(model, Model) else load_model(model, runtime)
        self.catalogue = catalogue or load_catalogue()
        self._build_folder = build_folder
        self._cores = cores
        # A per-Case scorer fills only the cells that are wanted, so its rows cannot be reused.
        self._cache_scores = cache_scores and self.model.manifest.scorer == "joint"
        self._thresholds = {case.id: case.threshold for case in self.model.manifest.cases}
        self._search: Search | None = None
        self._answerer: Answerer | None = None
        self._loading = threading.Lock()
        # The encoder already spreads one document over all cores. Working on several documents at
        # once keeps the cores busy while one of them is not being encoded.
        self.documents_at_once = 1 if cores == 1 else 1 + (cores or usable_cores())

    def load(self) -> Search:
        """Load the model on first use, so that refusing a document need not wait for it."""
        with self._loading:
            self._search = self._search or self._load_search()
            return self._search

    def _load_search(self) -> Search:
        scorer = load_scorer(self.model, self._cores, self._build_folder)
        first = FirstStageSearch(CachingScorer(scorer) if self._cache_scores else scorer)
        if not (stage := self.model.manifest.second_stage):
            return first
        from smallprint.analysis.second_stage import SearchInContext
        from smallprint.model.second_stage.scorer import SecondStageScorer

        second = SecondStageScorer(self.model, stage, self._build_folder, self._cores)
        return SearchInContext(first, second)

    def load_answerer(self) -> "Answerer":
        """Load the encoder that Questions need, which most runs do without."""
        from smallprint.analysis.questions.answering import Answerer
        from smallprint.model.embedding import Embedder

        with self._loading:
            self._answerer = self._answerer or Answerer(
                Embedder(self.model, self._build_folder, self._cores), self.model.runtime.first_pass
            )
            return self._answerer

    def covered(self, *, all_cases: bool = False, cases: Collection[int] = ()) -> list[int]:
        """Return the Cases that a report covers. Experimental Cases can be asked for by id."""
        return sorted(
            case.id
            for case in self.model.manifest.cases
            if case.id in self.catalogue
            and (case.id in cases if cases else all_cases or not case.experimental)
        )

    def report(
        self,
        documents: Sequence[Document],
        *,
        all_cases: bool = False,
        cases: Collection[int] = (),
        off_limits: Sequence[OffLimits] = (),
        questions: Sequence[Question] | None = None,
    ) -> Report:
        """`off_limits`, if given, has an entry for each document.

        `cases` limits the findings to those Cases. The grade still counts every Case.
        """
        evidence = self.examine(documents, off_limits)
        return self.assemble(evidence, all_cases=all_cases, cases=cases, questions=questions)

    def examine(
        self, documents: Sequence[Document], off_limits: Sequence[OffLimits] = ()
    ) -> Evidence:
        return self.search([screen(document) for document in documents], off_limits)

    def search(
        self,
        screened: Sequence[Screened],
        off_limits: Sequence[OffLimits] = (),
        cases: Collection[int] | None = None,
    ) -> Evidence:
        """Find the passages for these Cases, or for all, in documents that are already screened."""
        hits: defaultdict[int, list[Hit]] = defaultdict(list)
        for index, (document, sentences) in enumerate(screened):
            barred = off_limits[index] if off_limits else {}
            spans = self.load().best_spans(sentences, barred, cases) if sentences else {}
            for case_id, (best, *others) in spans.items():
                found = (span for span in others if span.score >= self._thresholds[case_id])
                hits[case_id] += (hit_at(index, document, sentences, s) for s in (best, *found))
        for ranked in hits.values():
            ranked.sort(key=lambda hit: -hit.passage.score)
        return Evidence([d for d, _ in screened], [s for _, s in screened], dict(hits))

    def score_spans(self, spans: Sequence[Sequence[Sentence]]) -> Floats:
        """Score spans that are already chosen. The logits have a column for each Case."""
        return self.load().score_spans(spans)

    def weigh(self, scores: Mapping[int, float]) -> dict[int, WeighedCase]:
        return weigh(scores, self.model.manifest, self.catalogue)

    def grade(self, weighed: Mapping[int, WeighedCase], *, complete: bool = True) -> Grade:
        return grade_with_range(weighed, self.model.manifest.grade_coverage, complete=complete)

    def cannot_vouch_for(self) -> tuple[int, ...]:
        """Return the blocker Cases that this model never shows to a reader."""
        shown = {case.id for case in self.model.manifest.cases if case.can_be_shown}
        blockers = (id for id, case in self.catalogue.items() if case.rating == "blocker")
        return tuple(sorted(id for id in blockers if id not in shown))

    def grade_accuracy(self) -> GradeAccuracy | None:
        """Prefer the test services' figures, because the validation services tuned the model."""
        for figures in (self.model.manifest.test, self.model.manifest.validation):
            if grades := figures.get("present_day", {}).get("grades"):
                return msgspec.convert(grades, GradeAccuracy)
        return None

    def assemble(
        self,
        evidence: Evidence,
        *,
        all_cases: bool = False,
        cases: Collection[int] = (),
        questions: Sequence[Question] | None = None,
    ) -> Report:
        weighed = self.weigh(evidence.scores)
        covered = weighed.keys() & self.covered(all_cases=all_cases, cases=cases)
        findings = [
            finding_for(each, evidence.hits[id])
            for id, each in weighed.items()
            if id in covered and (all_cases or each.level)
        ]
        findings.sort(key=lambda f: (not f.found, RATINGS_WORST_FIRST.index(f.rating)))
        return Report(
            model=self.model.version,
            grade=self.grade(weighed, complete=evidence.complete),
            documents=tuple(evidence.documents),
            not_checked=tuple(sorted(self.catalogue.keys() - covered)),
            findings=tuple(findings),
            cannot_vouch_for=self.cannot_vouch_for(),
            grade_accuracy=self.grade_accuracy(),
            facts=facts_in(evidence.documents, evidence.sentences),
            answers=None if questions is None else self._answers(evidence, questions, all_cases),
        )

    def _answers(
        self, evidence: Evidence, questions: Sequence[Question], all_cases: bool
    ) -> tuple[Answer, ...]:
        if not (questions and any(evidence.sentences)):
            return ()
        return self.load_answerer().answers(evidence, questions, found_only=not all_cases)

    def every_hit(self, evidence: Evidence, cases: Collection[int]) -> dict[int, list[Hit]]:
        """Return each sentence that proves one of these found Cases, in the documents' order."""
        thresholds = {case_id: self._thresholds[case_id] for case_id in cases}
        hits: dict[int, list[Hit]] = {case_id: [] for case_id in cases}
        for index, (document, sentences) in enumerate(
            zip(evidence.documents, evidence.sentences, strict=True)
        ):
            if sentences and cases:
                for id, spans in self.load().every_span(sentences, thresholds).items():
                    hits[id] += (hit_at(index, document, sentences, span) for span in spans)
        for case_id, found in hits.items():
            # The best sentence may reach the threshold only together with its neighbours, in which
            # case scoring single sentences missed it.
            if (best := evidence.hits[case_id][0]).core not in [hit.core for hit in found]:
                found.append(best)
            found.sort(key=lambda hit: (hit.passage.document, hit.passage.start))
        return hits
