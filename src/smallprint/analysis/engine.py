"""The one path from text to findings.

Calibration, evaluation and every command score text through an `Engine`. A new stage of
the model is a new `Search`, which then reaches them all.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from smallprint.analysis.evidence import CaseHit, Evidence, case_hit_at, finding_for, language_of
from smallprint.analysis.facts.extraction import facts_in
from smallprint.analysis.judging import Judge
from smallprint.analysis.questions.question import Question
from smallprint.analysis.search import OffLimits, Search, Span
from smallprint.analysis.searches import LazySearch, load_search
from smallprint.batching import usable_cores
from smallprint.cases import RATINGS_WORST_FIRST, Catalogue, load_catalogue
from smallprint.errors import ModelError
from smallprint.model.arrays import Floats
from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.model.selection import GivenModels, Models
from smallprint.report import Answer, Document, Report
from smallprint.text.language import ENGLISH, language_name
from smallprint.text.screening import Screened, screen
from smallprint.text.sentences import Sentence

if TYPE_CHECKING:
    from smallprint.analysis.questions.answering import Answerer


class Engine(Judge):
    def __init__(
        self,
        model: GivenModels = None,
        cores: int | None = None,
        runtime: Runtime = USUAL_RUNTIME,
        *,
        cache_scores: bool = False,
        catalogue: Catalogue | None = None,
        build_folder: Path | None = None,
    ) -> None:
        """`model` is one or more loaded models or model folders. See `Models` for the defaults.

        With `cache_scores`, text that comes again in a later document is not scored again.
        `build_folder` is where the encoder is built, so that a temporary model leaves nothing in
        the user's cache.
        """
        super().__init__(Models(model, runtime), catalogue or load_catalogue())
        self._build_folder, self._cores, self._cache_scores = build_folder, cores, cache_scores
        self._searches: dict[str, LazySearch] = {}
        self._answerer: Answerer | None = None
        self._loading = threading.Lock()
        # The encoder already spreads one document over all cores. Working on several documents at
        # once keeps the cores busy while one of them is not being encoded.
        self.documents_at_once = 1 if cores == 1 else 1 + (cores or usable_cores())

    def load(self, language: str = ENGLISH) -> Search:
        """Load a model on first use, so that refusing a document need not wait for it."""
        model = self.models[language]
        arguments = (model, self.catalogue, self._cores, self._build_folder)
        lazy = LazySearch(partial(load_search, *arguments, cache_scores=self._cache_scores))
        return self._searches.setdefault(model.version, lazy).get(retry_at_once=language == ENGLISH)

    def load_answerer(self) -> "Answerer":
        """Load the encoder that Questions need, which most runs do without."""
        from smallprint.analysis.questions.answering import Answerer
        from smallprint.model.embedding import Embedder

        with self._loading:
            self._answerer = self._answerer or Answerer(
                Embedder(self.model, self._build_folder, self._cores), self.model.runtime.first_pass
            )
            return self._answerer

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
        return self.search([self.screen(document) for document in documents], off_limits)

    def screen(self, document: Document) -> Screened:
        return screen(document, self.models)

    def search(
        self,
        screened: Sequence[Screened],
        off_limits: Sequence[OffLimits] = (),
        cases: Collection[int] | None = None,
    ) -> Evidence:
        """Find the passages for these Cases, or for all, in documents that are already screened."""
        screened = [self._with_model(each) for each in screened]
        hits: defaultdict[int, list[CaseHit]] = defaultdict(list)
        for index, (document, sentences) in enumerate(screened):
            if not sentences:
                continue
            language, barred = language_of(document), off_limits[index] if off_limits else {}
            for id, spans in self.load(language).best_spans(sentences, barred, cases).items():
                case = self.calibration(language).cases[id]
                kept = _best_and_found(spans, case.threshold)
                hits[id] += (case_hit_at(index, document, sentences, s, case) for s in kept)
        for ranked in hits.values():
            ranked.sort(key=lambda hit: hit.strength, reverse=True)
        return Evidence([d for d, _ in screened], [s for _, s in screened], dict(hits))

    def _with_model(self, screened: Screened) -> Screened:
        """Name the document's model. Only English's is essential, so another's may fail to load."""
        document, sentences = screened
        if not sentences:
            return screened
        language = language_of(document)
        try:
            self.load(language)
        except ModelError as error:
            if language == ENGLISH:
                raise
            message = f"The model for {language_name(language)} is not available. {error}"
            return Screened(replace(document, status="model_unavailable", message=message), [])
        return Screened(replace(document, model=self.models[language].version), sentences)

    def score_spans(self, spans: Sequence[Sequence[Sentence]], language: str = ENGLISH) -> Floats:
        """Score spans that are already chosen. The logits have a column for each Case."""
        return self.load(language).score_spans(spans)

    def assemble(
        self,
        evidence: Evidence,
        *,
        all_cases: bool = False,
        cases: Collection[int] = (),
        questions: Sequence[Question] | None = None,
    ) -> Report:
        languages, main = evidence.languages, evidence.main_language
        covered = {
            language: set(self.covered(all_cases=all_cases, cases=cases, language=language))
            for language in languages
        }
        reported = evidence.hits_for(covered)
        evidence = replace(evidence, hits=evidence.hits | reported)
        weighed = self.weigh(evidence.scores, evidence.calibrations)
        findings = [
            finding_for(each, reported[id])
            for id, each in weighed.items()
            if id in reported and (all_cases or each.level)
        ]
        findings.sort(key=lambda f: (not f.found, RATINGS_WORST_FIRST.index(f.rating)))
        # Finding nothing means little if the Case was not looked for in one of the documents.
        checked = {id for id in reported if all(id in own for own in covered.values())}
        checked.update(finding.case_id for finding in findings)
        return Report(
            model=self.models[main].version,
            grade=self.grade(weighed, complete=evidence.complete, language=main),
            documents=tuple(evidence.documents),
            not_checked=tuple(sorted(self.catalogue.keys() - checked)),
            findings=tuple(findings),
            cannot_vouch_for=self.cannot_vouch_for(languages),
            grade_accuracy=self.grade_accuracy(languages),
            facts=facts_in(evidence.documents, evidence.sentences),
            answers=None if questions is None else self._answers(evidence, questions, all_cases),
            languages=self.languages_read(languages),
        )

    def _answers(
        self, evidence: Evidence, questions: Sequence[Question], all_cases: bool
    ) -> tuple[Answer, ...]:
        english = evidence.in_english()
        if not (questions and any(english.sentences)):
            return ()
        return self.load_answerer().answers(english, questions, found_only=not all_cases)

    def every_hit(self, evidence: Evidence, cases: Collection[int]) -> dict[int, list[CaseHit]]:
        """Return each sentence that proves one of these found Cases, in the documents' order."""
        hits: dict[int, list[CaseHit]] = {case_id: [] for case_id in cases}
        for index, (document, sentences) in enumerate(
            zip(evidence.documents, evidence.sentences, strict=True)
        ):
            if not (sentences and cases):
                continue
            language = language_of(document)
            own = self.calibration(language).cases
            thresholds = {id: own[id].threshold for id in cases if id in own}
            for id, spans in self.load(language).every_span(sentences, thresholds).items():
                hits[id] += (case_hit_at(index, document, sentences, s, own[id]) for s in spans)
        for case_id, found in hits.items():
            # The best sentence may reach the threshold only together with its neighbours, in which
            # case scoring single sentences missed it.
            if (best := evidence.hits[case_id][0]).core not in [hit.core for hit in found]:
                found.append(best)
            found.sort(key=lambda hit: (hit.passage.document, hit.passage.start))
        return hits


def _best_and_found(ranked: Sequence[Span], threshold: float) -> list[Span]:
    return [ranked[0], *takewhile(lambda span: span.score >= threshold, ranked[1:])]
