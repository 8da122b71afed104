"""Which pending Points a rule would approve, and what that would do to grades."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from smallprint.cases import Catalogue
from smallprint.grading import Letter
from smallprint.store.auto_approval.precision import Precision, Source, fewest_decisions, precisions
from smallprint.store.models import (
    AutoApproval,
    Point,
    Review,
    ReviewRules,
    Service,
    Status,
)
from smallprint.store.review.grades import (
    WITH_MACHINE,
    approved_ratings,
    live_points,
    published_letter,
    rating_of,
)
from smallprint.text.language import ENGLISH

_BY_A_CURATOR = (
    Review.Action.APPROVE,
    Review.Action.DECLINE,
    Review.Action.EDIT,
    Review.Action.SUBMIT,
    Review.Action.REOPEN,
)


@dataclass(frozen=True)
class CaseRow:
    case: int
    model: str
    precision: Precision
    qualifies: bool
    points: int
    title: str


@dataclass(frozen=True)
class GradeEffect:
    service: Service
    before: Letter | None
    after: Letter | None


@dataclass(frozen=True)
class Proposal:
    """What a rule would do.

    `cases` lists each Case that has a decided Point at or above the rule's score, highest lower
    bound first.
    """

    cases: list[CaseRow]
    points: list[Point]
    decisions_needed: int

    @property
    def several_models(self) -> bool:
        return len({row.model for row in self.cases}) > 1


def propose(rule: AutoApproval, catalogue: Catalogue) -> Proposal:
    measured = {s: p for s, p in precisions(rule.min_score).items() if s[0] in catalogue}
    proven = {source for source, p in measured.items() if p.lower_bound >= rule.min_precision}
    points = _candidates(rule.min_score, proven)
    counts = Counter((point.case_id, point.docbot_version or "") for point in points)
    cases = [
        CaseRow(*s, p, s in proven, counts[s], catalogue[s[0]].title) for s, p in measured.items()
    ]
    cases.sort(key=lambda row: (-row.precision.lower_bound, row.case))
    return Proposal(cases, points, fewest_decisions(rule.min_precision))


def grade_effects(points: list[Point]) -> list[GradeEffect]:
    """Return the changes to grades that count machine approvals. Reviewed grades never do."""
    added = defaultdict[Service, Counter[str]](Counter)
    for point in points:
        if point.service:
            added[point.service][rating_of(point)] += 1
    have = approved_ratings(None, WITH_MACHINE) if added else {}
    effects = (
        GradeEffect(s, published_letter(s, have[s.pk]), published_letter(s, have[s.pk] + more))
        for s, more in added.items()
    )
    return [effect for effect in effects if effect.before != effect.after]


def _candidates(min_score: float, proven: set[Source]) -> list[Point]:
    """Return at most one Point for each Service and Case, since grades count every Point.

    A Service and Case that curators have already judged is left out. So are Points in other
    languages than English, whose precision is not measured.
    """
    siblings = Point.objects.filter(service=OuterRef("service"), case=OuterRef("case"))
    judged = Q(status__in=(*WITH_MACHINE, Status.DECLINED)) | Q(reviews__action__in=_BY_A_CURATOR)
    points = live_points().filter(
        ~Exists(siblings.filter(judged)),
        status=Status.PENDING,
        case__in={case for case, _ in proven},
        position__lte=-min_score,
        service__isnull=False,
        start__isnull=False,
        document__current__language=ENGLISH,
    )
    rules, best = ReviewRules.current(), dict[object, Point]()
    for point in points.select_related("case", "service").order_by("position", "pk"):
        is_proven = (point.case_id, point.docbot_version or "") in proven
        if is_proven and rules.approvals_needed(rating_of(point)) == 1:
            best.setdefault((point.service_id, point.case_id), point)
    return list(best.values())
