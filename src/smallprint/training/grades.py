"""Compare a model's grades with the grades that volunteers' approved Points give."""

from collections import Counter, defaultdict
from statistics import mean
from typing import get_args

from smallprint.analysis.verdicts import grade, weigh
from smallprint.cases import catalogue
from smallprint.grading import Letter, grade_letter
from smallprint.model.manifest import Manifest
from smallprint.training.corpus import Corpus
from smallprint.training.outcomes import ScoredDocuments

_LETTERS = get_args(Letter)
_MIN_APPROVED_CASES = 10


def compare_grades(corpus: Corpus, scored: ScoredDocuments, manifest: Manifest) -> dict[str, float]:
    """Return how often the letters agree. No letter counts as wrong."""
    truths = _reviewed_letters(corpus)
    best: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for document_id, spans in scored.items():
        service_id = corpus.documents[document_id].service_id
        if service_id is not None and service_id in truths:
            for case_id, span in spans.items():
                best[service_id][case_id] = max(span.score, best[service_id].get(case_id, 0))
    if not best:
        return {"services": 0}
    distances = [
        abs(_LETTERS.index(letter) - _LETTERS.index(truths[service_id]))
        if (letter := grade(weigh(scores, manifest)).letter)
        else len(_LETTERS)
        for service_id, scores in best.items()
    ]
    commonest = max(Counter(truths[service_id] for service_id in best).values())
    return {
        "services": len(best),
        "exact": round(mean(distance == 0 for distance in distances), 3),
        "within_one": round(mean(distance <= 1 for distance in distances), 3),
        "always_commonest_letter": round(commonest / len(best), 3),
    }


def _reviewed_letters(corpus: Corpus) -> dict[int, Letter]:
    approved = defaultdict(set)
    for point in corpus.points:
        if (
            point.verdict == "approved"
            and point.case_id is not None
            and point.case_id in catalogue()
        ):
            approved[point.service_id].add(point.case_id)
    letters = {}
    for id, service in corpus.services.items():
        if service.comprehensively_reviewed and len(approved[id]) >= _MIN_APPROVED_CASES:
            ratings = Counter(catalogue()[case_id].rating for case_id in approved[id])
            if letter := grade_letter(ratings["good"], ratings["bad"], ratings["blocker"]):
                letters[id] = letter
    return letters
