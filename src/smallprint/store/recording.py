"""Hand out a Document to examine, and save its Records and Points together."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.utils import timezone

from smallprint.report import Finding, Report
from smallprint.store.missing_cases import add_missing_cases
from smallprint.store.models import Document, Examination, Point, Record, Status, TextVersion
from smallprint.store.models.records import FAILED
from smallprint.store.planning import Plan, Scope, plan, puts_off_limits
from smallprint.store.writing import local_ids, writing
from smallprint.text.quotes import Offsets, QuoteFinder


@dataclass(frozen=True)
class Assignment:
    """A Document's text to examine, with the spans that curators have declined.

    The search avoids the `off_limits` spans. `declined` also has those declined as duplicates,
    which may be found but must not be offered again.
    """

    plan: Plan
    public_id: int
    text: str = field(repr=False)
    off_limits: dict[int, list[Offsets]]
    declined: dict[int, list[Offsets]]


def assign(document: int, scope: Scope) -> Assignment | None:
    if not (planned := plan(document, scope)):
        return None
    text, public_id = TextVersion.objects.values_list("text", "document__public_id").get(
        pk=planned.version
    )
    finder = QuoteFinder(text or "")
    off_limits, declined = (
        defaultdict[int, list[Offsets]](list),
        defaultdict[int, list[Offsets]](list),
    )
    for point in Point.objects.filter(document=document, status=Status.DECLINED):
        if point.case_id and point.start is not None and point.end is not None:
            # If a policy repeats a declined passage, none of its copies may be offered.
            spans = finder.occurrences(finder.text[point.start : point.end], loosely=False)
            declined[point.case_id] += spans
            if puts_off_limits(point.status, point.decline_reason):
                off_limits[point.case_id] += spans
    return Assignment(planned, public_id, finder.text, dict(off_limits), dict(declined))


def save(assignment: Assignment, scope: Scope, report: Report) -> Counter[str]:
    """Save the report's Records and Points. Return counts of the status, "records" and "points".

    The store may have changed during the examination. Results are discarded if the text has been
    replaced, another process has saved them, or the Case's Points have changed what it needs.
    """
    then, (document,) = assignment.plan, report.documents
    with writing():
        now = plan(then.document, scope)
        if not now or now.version != then.version:
            return Counter()
        examination = _examination(then, scope, document.status, document.message)
        cases = [case for case, spans in now.wanted.items() if then.wanted.get(case) == spans]
        findings = {finding.case_id: finding for finding in report.findings}
        Record.objects.bulk_create(
            _record(examination, case, now.wanted[case], findings.get(case)) for case in cases
        )
        offers = [f for case in cases if (f := findings.get(case)) and _is_offered(f, assignment)]
        points = _queue(then.document, offers, scope)
    return Counter({document.status: 1, "records": len(cases), "points": points})


def save_failure(planned: Plan, scope: Scope, message: str) -> Counter[str]:
    with writing():
        _examination(planned, scope, FAILED, message)
    return Counter({FAILED: 1})


def forget_failures(scope: Scope) -> None:
    with writing():
        Examination.objects.filter(model=scope.model, status=FAILED).delete()


def _examination(planned: Plan, scope: Scope, status: str, message: str | None) -> Examination:
    return Examination.objects.get_or_create(
        version_id=planned.version,
        model=scope.model,
        defaults={"status": status, "message": message, "created_at": timezone.now()},
    )[0]


def _record(examination: Examination, case: int, off_limits: str, best: Finding | None) -> Record:
    span = {"start": best.start, "end": best.end, "score": best.score} if best else {}
    return Record(examination=examination, case_id=case, off_limits=off_limits, **span)


def _is_offered(finding: Finding, assignment: Assignment) -> bool:
    declined = assignment.declined.get(finding.case_id, ())
    seen = any(start < finding.end and finding.start < end for start, end in declined)
    return finding.found and not finding.experimental and not seen


def _queue(document: int, findings: list[Finding], scope: Scope) -> int:
    offers = {
        hashlib.sha256(f"{document} {f.case_id} {f.quote}".encode()).hexdigest()[:32]: f
        for f in findings
    }
    for made in Point.objects.filter(offer__in=offers).values_list("offer", flat=True):
        offers.pop(made or "")
    add_missing_cases([finding.case_id for finding in offers.values()], scope.cases)
    service = Document.objects.values_list("service", flat=True).get(pk=document)
    ids, now = local_ids(Point), timezone.now()
    points = Point.objects.bulk_create(
        Point(
            public_id=next(ids),
            service_id=service,
            document_id=document,
            case_id=finding.case_id,
            status=Status.PENDING,
            quote_text=finding.quote,
            quote_start=finding.start,
            quote_end=finding.end,
            start=finding.start,
            end=finding.end,
            ml_score=finding.score,
            docbot_version=scope.model,
            level=finding.level,
            offer=offer,
            created_at=now,
        )
        for offer, finding in offers.items()
    )
    return len(points)


def text_stamp(document: int) -> str:
    """Return the time when the Document's first text was saved.

    It never changes and differs between stores, so a worker can check that it uses the run's store.
    """
    first = TextVersion.objects.filter(document=document).order_by("pk")
    return str(first.values_list("created_at", flat=True).first())
