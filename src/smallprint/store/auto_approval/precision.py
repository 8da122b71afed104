"""How often curators have found a model's highest-scoring Points right, Case by Case."""

import json
import math
from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q

from smallprint.store.models import Point, Reason, Review, Status
from smallprint.text.language import ENGLISH

# This z-score gives the lower end of a 95% interval.
_Z = 1.96

# Precision is measured for each Case and model version, since models' scores are not comparable.
Source = tuple[int, str]


@dataclass(frozen=True)
class Precision:
    right: int = 0
    decided: int = 0

    @property
    def lower_bound(self) -> float:
        """Return Wilson's lower bound, which is valid for small counts and for shares near 1."""
        if not self.decided:
            return 0.0
        spread = _Z * math.sqrt(self.right * (1 - self.right / self.decided) + _Z**2 / 4)
        return max((self.right + _Z**2 / 2 - spread) / (self.decided + _Z**2), 0.0)


def fewest_decisions(min_precision: float) -> int:
    """Return how many decisions it takes to reach this lower bound if every Point is right."""
    return math.ceil(_Z**2 * min_precision / (1 - min_precision))


def precisions(min_score: float) -> dict[Source, Precision]:
    """Measure precision from this score up, in English.

    A Point was right if curators approved it unedited and without dispute. Points declined as
    duplicates are left out.
    """
    approved = Q(status__in=(Status.APPROVED, Status.APPROVED_NOT_FOUND))
    declined = Q(status=Status.DECLINED) & ~Q(decline_reason=Reason.DUPLICATE)
    points = Point.objects.filter(approved | declined, ml_score__gte=min_score, case__isnull=False)
    english = Q(document__current__language=ENGLISH) | Q(document=None)
    points = points.filter(english)
    right, decided = Counter[Source](), Counter[Source]()
    for case, model, hits, total in points.values_list("case", "docbot_version").annotate(
        hits=Count("pk", filter=approved & Q(revision=0, disputed=False)), total=Count("pk")
    ):
        right[case, model or ""] += hits
        decided[case, model or ""] += total
    # A Point that a curator moved to another Case has lost its score, so it is found through its
    # history. It counts as wrong for its original Case.
    edits = Review.objects.filter(action=Review.Action.EDIT, detail__contains="ml_score")
    edits = edits.filter(point__in=Point.objects.filter(english))
    for detail, model in edits.values_list("detail", "point__docbot_version"):
        if (was := json.loads(detail or "{}")).get("ml_score", 0) >= min_score:
            decided[was["case_id"], model or ""] += 1
    return {source: Precision(right[source], count) for source, count in decided.items()}
