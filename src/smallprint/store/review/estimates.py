"""The machine's grade for a stored Service, from its Records and what curators have said."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.analysis.grade import weigh
from smallprint.model.manifest import CaseCalibration
from smallprint.report import Grade
from smallprint.store.models import Document, Examination, Record, Status
from smallprint.store.review.grades import live_points

# Claims that the current model did not score are weighed on this scale, which keeps their order.
_BY_LEVEL = CaseCalibration(0, threshold=0.25, likely=0.5, strong=0.75, experimental=False)
_LEVEL_SCORES = {
    "possible": _BY_LEVEL.threshold,
    "likely": _BY_LEVEL.likely,
    "strong": _BY_LEVEL.strong,
}
_CERTAIN = 1.0
_APPROVED = replace(_BY_LEVEL, odds=(1.0, 0.0), shown_from=_CERTAIN)


@dataclass(frozen=True)
class Estimate:
    """The current model's measured accuracy applies only if `by_current_model`."""

    grade: Grade
    by_current_model: bool


@dataclass
class _Claims:
    """One Service's best claim for each Case. Models' scores are not comparable.

    `scores` are the current model's. `levels` are other models' Points, as `_LEVEL_SCORES`.
    """

    scores: dict[int, float] = field(default_factory=dict)
    levels: dict[int, float] = field(default_factory=dict)
    approved: set[int] = field(default_factory=set)
    by_current_model: bool = True


def machine_estimates(services: Collection[int], engine: Engine) -> dict[int, Estimate]:
    """Return an estimate for each Service (by key) that has had a Document read."""
    documents = Document.objects.live().filter(service__in=services)
    owners = dict(documents.values_list("pk", "service"))
    # Fall back on another model's examination, so that grades do not disappear between installing
    # a new model and its first run.
    examinations = Examination.objects.filter(version__in=documents.values("current"), status="ok")
    read = set(examinations.values_list("version__document", flat=True))
    current = dict(
        examinations.filter(model=engine.model.version).values_list("pk", "version__document")
    )
    claims = defaultdict[int, _Claims](_Claims)
    for document in read.difference(current.values()):
        claims[owners[document]].by_current_model = False
    points = live_points().filter(document__in=read, case__isnull=False)
    with_points = set()
    for document, case, status, score, model, level in points.values_list(
        "document", "case", "status", "ml_score", "docbot_version", "level"
    ):
        with_points.add((document, case))
        own = claims[owners[document]]
        if status == Status.APPROVED:
            own.approved.add(case)
        elif status in (Status.PENDING, Status.MACHINE_APPROVED):
            if model == engine.model.version:
                _keep_best(own.scores, case, score)
            elif level in _LEVEL_SCORES:
                _keep_best(own.levels, case, _LEVEL_SCORES[level])
                own.by_current_model = False
    lowest = min(case.threshold for case in engine.model.manifest.cases)
    records = Record.objects.filter(examination__in=current, score__gte=lowest)
    for examination, case, score in records.values_list("examination", "case_id", "score"):
        # Where a Document has Points for a Case, they override its Records.
        if (current[examination], case) not in with_points:
            _keep_best(claims[owners[current[examination]]].scores, case, score)
    unread = {service for document, service in owners.items() if document not in read}
    return {
        service: _estimate(claims[service], engine, complete=service not in unread)
        for service in {owners[document] for document in read}
    }


def _keep_best(best: dict[int, float], case: int, score: float | None) -> None:
    best[case] = max(score or 0.0, best.get(case, 0.0))


def _estimate(claims: _Claims, engine: Engine, *, complete: bool) -> Estimate:
    manifest = engine.model.manifest
    cases, scores = {case.id: case for case in manifest.cases}, claims.scores
    if not claims.by_current_model:
        cases, scores = _by_level(claims, cases)
        manifest = replace(manifest, grade_level="likely")
    certain = _APPROVED if any(case.odds for case in cases.values()) else _BY_LEVEL
    cases |= {id: replace(certain, id=id) for id in claims.approved}
    scores = scores | dict.fromkeys(claims.approved, _CERTAIN)
    weighed = weigh(scores, replace(manifest, cases=list(cases.values())), engine.catalogue)
    return Estimate(engine.grade(weighed, complete=complete), claims.by_current_model)


def _by_level(
    claims: _Claims, current: Mapping[int, CaseCalibration]
) -> tuple[dict[int, CaseCalibration], dict[int, float]]:
    """Put every claim on the scale of levels, which has no probabilities and so gives no range."""
    scores = dict(claims.levels)
    rare = {id for id, case in current.items() if case.rare}
    for id, score in claims.scores.items():
        if (case := current.get(id)) and not case.experimental and case.is_shown(score):
            _keep_best(scores, id, _LEVEL_SCORES["strong" if score >= case.strong else "likely"])
            if case.odds:
                rare.discard(id)  # Its cut already allows for that.
    return {id: replace(_BY_LEVEL, id=id, rare=id in rare) for id in scores}, scores
