"""The machine's grade for a stored Service, from its Records and what curators have said."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F

from smallprint.analysis.engine import Engine
from smallprint.report import Grade
from smallprint.store.models import Document, Examination, Record, Status
from smallprint.store.review.grades import live_points


def machine_grades(services: Collection[int], engine: Engine) -> dict[int, Grade]:
    """Return a grade for each Service (by key) that has had a Document read."""
    documents = Document.objects.live().filter(service__in=services)
    owners = dict(documents.values_list("pk", "service"))
    # Use each text's latest examination by any model, so that grades do not disappear between
    # installing a new model and its first run.
    examinations = Examination.objects.filter(version__in=documents.values("current"), status="ok")
    latest = dict(examinations.order_by("pk").values_list("version__document", "pk"))
    lowest = min(case.threshold for case in engine.model.manifest.cases)
    records = Record.objects.filter(examination__in=latest.values(), score__gte=lowest)
    scores = {
        (document, case): score or 0.0
        for document, case, score in records.values_list(
            F("examination__version__document"), "case_id", "score"
        )
    }
    # Where a Document has Points for a Case, they override its Records.
    points = list(
        live_points()
        .filter(document__in=latest)
        .values_list("document", "case", "status", "ml_score")
    )
    scores |= {(document, case): 0.0 for document, case, _, _ in points}
    for document, case, status, score in points:
        if status in (Status.APPROVED, Status.PENDING, Status.MACHINE_APPROVED):
            claimed = 1.0 if status == Status.APPROVED else score or 0.0
            scores[document, case] = max(scores[document, case], claimed)
    best = defaultdict[int, dict[int, float]](dict)
    for (document, case), score in scores.items():
        cases = best[owners[document]]
        cases[case] = max(score, cases.get(case, 0.0))
    unread = {service for document, service in owners.items() if document not in latest}
    return {
        service: engine.grade(engine.weigh(best[service]), complete=service not in unread)
        for service in {owners[document] for document in latest}
    }
