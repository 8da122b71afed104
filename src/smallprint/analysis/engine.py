"""Run a model over one service's documents, and assemble the report."""

import os
import threading
from collections import defaultdict
from collections.abc import Collection, Sequence

from smallprint.analysis.evidence import Evidence, Hit, finding_for, hit_at
from smallprint.analysis.search import OffLimits, every_sentence, find_spans
from smallprint.analysis.verdicts import grade, weigh
from smallprint.cases import RATINGS_WORST_FIRST, catalogue
from smallprint.model.cores import usable_cores
from smallprint.model.folder import load_model
from smallprint.model.remembering import RememberingScorer
from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.model.scorer import Scorer
from smallprint.model.scorers import load_scorer
from smallprint.report import Document, Report
from smallprint.text.screening import screen


class Engine:
    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        cores: int | None = None,
        runtime: Runtime = USUAL_RUNTIME,
        *,
        remember: bool = False,
    ) -> None:
        """With `remember`, text that comes again in a later document is not scored again."""
        self.model = load_model(folder, runtime)
        self._cores = cores
        # A per-Case scorer fills only the cells that are wanted, so its rows cannot be reused.
        self._remember = remember and self.model.manifest.scorer == "joint"
        self._thresholds = {case.id: case.threshold for case in self.model.manifest.cases}
        self._scorer: Scorer | None = None
        self._loading = threading.Lock()
        # The encoder spreads each document over the cores. The others fill its pauses.
        self.documents_at_once = 1 if cores == 1 else 1 + (cores or usable_cores())

    def load_scorer(self) -> Scorer:
        """It loads when a document first needs it, so that a refusal comes sooner."""
        with self._loading:
            if not self._scorer:
                scorer = load_scorer(self.model, self._cores)
                self._scorer = RememberingScorer(scorer) if self._remember else scorer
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
        return self.assemble(self.examine(documents, off_limits), all_cases=all_cases, cases=cases)

    def examine(
        self, documents: Sequence[Document], off_limits: Sequence[OffLimits] = ()
    ) -> Evidence:
        screened = [screen(document) for document in documents]
        hits: defaultdict[int, list[Hit]] = defaultdict(list)
        for index, (document, sentences) in enumerate(screened):
            barred = off_limits[index] if off_limits else {}
            spans = find_spans(self.load_scorer(), sentences, barred) if sentences else {}
            for case_id, (best, *others) in spans.items():
                found = (span for span in others if span.score >= self._thresholds[case_id])
                hits[case_id] += (hit_at(index, document, sentences, s) for s in (best, *found))
        for ranked in hits.values():
            ranked.sort(key=lambda hit: -hit.passage.score)
        return Evidence([d for d, _ in screened], [s for _, s in screened], dict(hits))

    def assemble(
        self, evidence: Evidence, *, all_cases: bool = False, cases: Collection[int] = ()
    ) -> Report:
        verdicts = weigh(evidence.scores, self.model.manifest)
        covered = verdicts.keys() & self.covered(all_cases=all_cases, cases=cases)
        findings = [
            finding_for(verdict, evidence.hits[id])
            for id, verdict in verdicts.items()
            if id in covered and (all_cases or verdict.level)
        ]
        findings.sort(key=lambda f: (not f.found, RATINGS_WORST_FIRST.index(f.rating)))
        return Report(
            model=self.model.version,
            grade=grade(verdicts, complete=evidence.complete),
            documents=tuple(evidence.documents),
            not_checked=tuple(sorted(catalogue().keys() - covered)),
            findings=tuple(findings),
        )

    def every_hit(self, evidence: Evidence, cases: Collection[int]) -> dict[int, list[Hit]]:
        """Return each sentence that proves one of these found Cases, in the documents' order."""
        thresholds = {case_id: self._thresholds[case_id] for case_id in cases}
        hits: dict[int, list[Hit]] = {case_id: [] for case_id in cases}
        for index, (document, sentences) in enumerate(
            zip(evidence.documents, evidence.sentences, strict=True)
        ):
            if sentences and cases:
                for id, spans in every_sentence(self.load_scorer(), sentences, thresholds).items():
                    hits[id] += (hit_at(index, document, sentences, span) for span in spans)
        for case_id, found in hits.items():
            # It may reach the threshold only together with its neighbours.
            if (best := evidence.hits[case_id][0]).core not in [hit.core for hit in found]:
                found.append(best)
            found.sort(key=lambda hit: (hit.passage.document, hit.passage.start))
        return hits
