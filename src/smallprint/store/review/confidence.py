"""How sure the machine was of a stored claim.

Models' scores are not comparable, so only the current model's go through its cuts and odds. Another
model's Point has only the level that it was stored with.
"""

from dataclasses import dataclass
from typing import cast

from smallprint.model.folder import Model
from smallprint.report import Level
from smallprint.store.models import Point, Status

SHOWN_LEVELS = ("likely", "strong")


@dataclass(frozen=True)
class Confidence:
    level: Level | None
    probability: float | None
    shown: bool


def confidence_of(point: Point, model: Model) -> Confidence:
    """A Point is unsure only while it is pending and the machine's own."""
    level = cast(Level | None, point.level)
    if point.status != Status.PENDING or point.ml_score is None:
        return Confidence(None, None, shown=True)
    case = next((case for case in model.manifest.cases if case.id == point.case_id), None)
    if not case or point.docbot_version != model.version:
        return Confidence(level, None, level in SHOWN_LEVELS)
    score = point.ml_score
    return Confidence(case.level(score), case.probability(score), case.is_shown(score))
