"""Run a model over one service's documents, and assemble the report."""

import os
import threading
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from smallprint.analysis.search import OffLimits, find_spans
from smallprint.analysis.verdicts import Verdict, grade, weigh
from smallprint.cases import RATINGS_WORST_FIRST, catalogue
from smallprint.model.cores import usable_cores
from smallprint.model.folder import load_model
from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.model.scorer import Scorer
from smallprint.model.scorers import load_scorer
from smallprint.report import Document, Finding, Passage, Report
from smallprint.text.screening import screen
from smallprint.text.sentences import Sentence

_MORE_PASSAGES = 3


class Engine:
    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        cores: int | None = None,
        runtime: Runtime = USUAL_RUNTIME,
    ) -> None:
        self.model = load_model(folder, runtime)
        self._cores = cores
        self._scorer: Scorer | None = None
        self._loading = threading.Lock()
        # The encoder spreads each document over the cores. The others fill its pauses.
        self.documents_at_once = 1 if cores == 1 else 1 + (cores or usable_cores())

    def load_scorer(self) -> Scorer:
        """It loads when a document first needs it, so that a refusal comes sooner."""
        with self._loading:
            self._scorer = self._scorer or load_scorer(self.model, self._cores)
            return self._scorer

    def covered(self, *, all_cases: bool = False, cases: Collection[int] = ()) -> list[int]:
        """Return the Cases that a report is on. One asked for by id may be experimental."""
        return sorted(
            case.id
            for case in self.model.manifest.cases
            if case.id in catalogue()
            and (case.id in cases if cases else all_cases or not case.experimental)
        )

    def report(
        self,
        documents: Sequence[Document],
        *,
        all_cases: bool = False,
        cases: Collection[int] = (),
        off_limits: Sequence[OffLimits] = (),
    ) -> Report:
        """`off_limits`, if given, has an entry for each document. `cases` spares the grade."""
        screened = [screen(document) for document in documents]
        passages: defaultdict[int, list[Passage]] = defaultdict(list)
        for index, (document, sentences) in enumerate(screened):
            barred = off_limits[index] if off_limits else {}
            for case_id, passage in self._passages(index, document, sentences, barred):
                passages[case_id].append(passage)
        for ranked in passages.values():
            ranked.sort(key=lambda passage: -passage.score)

        manifest = self.model.manifest
        verdicts = weigh({id: ranked[0].score for id, ranked in passages.items()}, manifest)
        covered = verdicts.keys() & self.covered(all_cases=all_cases, cases=cases)
        findings = [
            _finding(verdict, passages[id])
            for id, verdict in verdicts.items()
            if id in covered and (all_cases or verdict.level)
        ]
        findings.sort(key=lambda f: (not f.found, RATINGS_WORST_FIRST.index(f.rating)))
        return Report(
            model=self.model.version,
            grade=grade(
                verdicts, complete=all(document.status == "ok" for document, _ in screened)
            ),
            documents=tuple(document for document, _ in screened),
            not_checked=tuple(sorted(catalogue().keys() - covered)),
            findings=tuple(findings),
        )

    def _passages(
        self, index: int, document: Document, sentences: Sequence[Sentence], off_limits: OffLimits
    ) -> Iterator[tuple[int, Passage]]:
        if not sentences:
            return
        thresholds = {case.id: case.threshold for case in self.model.manifest.cases}
        for case_id, (best, *others) in find_spans(
            self.load_scorer(), sentences, off_limits
        ).items():
            for span in (best, *(span for span in others if span.score >= thresholds[case_id])):
                first, last = sentences[span.first], sentences[span.last]
                passage = Passage(
                    document=index,
                    start=first.start,
                    end=last.end,
                    quote=(document.text or "")[first.start : last.end],
                    lead_in=first.lead_in or None,
                    score=span.score,
                    page=bisect_right(document.page_starts, first.start) or None,
                )
                yield case_id, passage


def _finding(verdict: Verdict, ranked: Sequence[Passage]) -> Finding:
    calibration, best = verdict.calibration, ranked[0]
    case = catalogue()[calibration.id]
    others = {best.quote: best}
    for passage in ranked:
        if passage.score >= calibration.threshold:
            others.setdefault(passage.quote, passage)
    return Finding(
        case_id=case.id,
        title=case.title,
        topic=case.topic,
        rating=case.rating,
        score=best.score,
        threshold=calibration.threshold,
        found=verdict.level is not None,
        level=verdict.level,
        counts_toward_grade=verdict.counts_toward_grade,
        experimental=calibration.experimental,
        conflicts_with=verdict.conflicts_with,
        document=best.document,
        start=best.start,
        end=best.end,
        quote=best.quote,
        lead_in=best.lead_in,
        more_passages=tuple(others.values())[1 : 1 + _MORE_PASSAGES],
        page=best.page,
    )
