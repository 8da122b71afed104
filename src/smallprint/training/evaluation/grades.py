"""Compare a model's grades with the grades that volunteers' approved Points give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean

from smallprint.analysis.grade import grade, weigh
from smallprint.cases import Catalogue
from smallprint.corpus.reading import Corpus
from smallprint.grading import LETTERS, Letter, grade_letter
from smallprint.model.manifest import Manifest
from smallprint.training.evaluation.outcomes import ScoredDocuments

_MIN_APPROVED_CASES = 10


@dataclass(frozen=True)
class GradedService:
    """A service's two letters, and the Cases behind each."""

    id: int
    reviewed: Letter
    machine: Letter | None
    approved: frozenset[int]
    counted: frozenset[int]

    @property
    def distance(self) -> int:
        """How many letters apart the two are. No letter is further than any."""
        if self.machine is None:
            return len(LETTERS)
        return abs(LETTERS.index(self.machine) - LETTERS.index(self.reviewed))


def compare_grades(corpus: Corpus, scored: ScoredDocuments, manifest: Manifest) -> dict[str, float]:
    """Return how often the letters agree. No letter counts as wrong."""
    return agreement(grade_services(corpus, scored, manifest, live_ratings(corpus.catalogue)))


def agreement(services: Sequence[GradedService]) -> dict[str, float]:
    if not services:
        return {"services": 0}
    commonest = max(Counter(service.reviewed for service in services).values())
    return {
        "services": len(services),
        "exact": round(mean(service.distance == 0 for service in services), 3),
        "within_one": round(mean(service.distance <= 1 for service in services), 3),
        "always_commonest_letter": round(commonest / len(services), 3),
    }


def grade_services(
    corpus: Corpus, scored: ScoredDocuments, manifest: Manifest, ratings: Mapping[int, str]
) -> list[GradedService]:
    """Grade each well-reviewed service. Only Cases in `ratings` count for the volunteers."""
    best: defaultdict[int | None, dict[int, float]] = defaultdict(dict)
    for document_id, spans in scored.items():
        scores = best[corpus.documents[document_id].service_id]
        for case_id, span in spans.items():
            scores[case_id] = max(span.score, scores.get(case_id, 0))
    graded = []
    for id, approved in _approved_cases(corpus, ratings).items():
        if id in best and (reviewed := letter_for(approved, ratings)):
            weighed = weigh(best[id], manifest, corpus.catalogue)
            counted = frozenset(case for case, v in weighed.items() if v.counts_toward_grade)
            graded.append(GradedService(id, reviewed, grade(weighed).letter, approved, counted))
    return graded


def live_ratings(catalogue: Catalogue) -> dict[int, str]:
    return {id: case.rating for id, case in catalogue.items()}


def letter_for(case_ids: Iterable[int], ratings: Mapping[int, str]) -> Letter | None:
    counts = Counter(ratings[case_id] for case_id in case_ids)
    return grade_letter(counts["good"], counts["bad"], counts["blocker"])


def _approved_cases(corpus: Corpus, ratings: Mapping[int, str]) -> dict[int, frozenset[int]]:
    approved = defaultdict(set)
    for point in corpus.points:
        if point.status == "approved" and point.case_id is not None and point.case_id in ratings:
            approved[point.service_id].add(point.case_id)
    return {
        id: frozenset(approved[id])
        for id, service in corpus.services.items()
        if service.comprehensively_reviewed and len(approved[id]) >= _MIN_APPROVED_CASES
    }
