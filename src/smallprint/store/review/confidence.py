"""How sure the machine is of a stored claim.

Models' scores are not comparable, so only the current model's go through its cuts and odds. Another
model's Point has only the level that it was stored with, until the current model scores its quote.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from smallprint.analysis.judging import Judge
from smallprint.model.manifest import CaseCalibration
from smallprint.report import Level
from smallprint.store.models import Point, Status
from smallprint.store.models.records import ScoredSpan
from smallprint.store.off_limits import Pair, overlaps
from smallprint.store.planning import Scope, Scopes, by_language
from smallprint.store.review.evidence import present_records, spans_in
from smallprint.text.language import ENGLISH

SHOWN_LEVELS = ("likely", "strong")


@dataclass(frozen=True)
class Confidence:
    level: Level | None
    probability: float | None
    shown: bool


def confidences(points: Sequence[Point], judge: Judge) -> list[Confidence]:
    """Judge each Point by the Records of its present text, as the Service's estimate does."""
    pairs = [(point.document_id or 0, point.case_id or 0) for point in points]
    scopes, scope_of = Scopes(judge), dict[int, Scope]()
    recorded = defaultdict[Pair, list[ScoredSpan]](list)
    for language, documents in by_language({document for document, _ in pairs}).items():
        scope_of |= dict.fromkeys(documents, scopes[language])
        records = present_records(documents, scopes[language].model)
        for pair, _, spans in spans_in(records.filter(case_id__in={case for _, case in pairs})):
            recorded[pair] += spans
    return [
        _confidence(point, scope_of.get(pair[0]) or scopes[ENGLISH], recorded[pair])
        for point, pair in zip(points, pairs, strict=True)
    ]


def _confidence(point: Point, scope: Scope, spans: list[ScoredSpan]) -> Confidence:
    """A Point is unsure only while it is pending and the machine's own."""
    vouched_for = point.status != Status.PENDING or point.ml_score is None
    case = scope.calibrations.get(point.case_id or 0)
    level = cast(Level | None, point.level)
    if not case or (score := _present_score(point, case, spans, scope.model)) is None:
        return Confidence(level, None, vouched_for or level in SHOWN_LEVELS)
    if not (level := case.level(score)):
        return Confidence(None, None, vouched_for)
    return Confidence(level, case.probability(score), vouched_for or case.is_shown(score))


def _present_score(
    point: Point, case: CaseCalibration, spans: list[ScoredSpan], model: str
) -> float | None:
    place = [(point.start or 0, point.end or 0)]
    if scores := [score for start, end, score in spans if overlaps(start, end, place)]:
        return max(scores)
    if spans and (best := max(score for _, _, score in spans)) < case.threshold:
        return best
    return point.ml_score if point.docbot_version == model else None
