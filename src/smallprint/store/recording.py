"""Hand out a Document to examine, and save its Records, Points and Facts together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils import timezone

from smallprint.report import Finding, Report
from smallprint.store.facts import save_facts
from smallprint.store.models import Document, Examination, Record, TextVersion
from smallprint.store.models.records import FAILED
from smallprint.store.off_limits import off_limits_spans
from smallprint.store.offering import queue_points
from smallprint.store.planning import Plan, Scope, Scopes, plan
from smallprint.store.quote_contexts import save_contexts
from smallprint.store.writing import writing
from smallprint.text.quotes import Offsets


@dataclass(frozen=True)
class Assignment:
    """A Document's text to examine, with the spans that curators have declined for each Case."""

    plan: Plan
    public_id: int
    text: str = field(repr=False)
    off_limits: dict[int, list[Offsets]]


@dataclass(frozen=True)
class Examined:
    """`report` avoids the off-limits spans. `unbarred` has those Cases' findings without that."""

    report: Report
    unbarred: Sequence[Finding]


def assign(document: int, scopes: Scopes) -> Assignment | None:
    if not (planned := plan(document, scopes)):
        return None
    text, public_id = TextVersion.objects.values_list("text", "document__public_id").get(
        pk=planned.version
    )
    return Assignment(planned, public_id, text or "", off_limits_spans(document, text or ""))


def save(assignment: Assignment, scopes: Scopes, examined: Examined) -> Counter[str]:
    """Save the Records, Points and Facts. Count the status, "records" and "points".

    The store may have changed during the examination. Results are discarded if the text has been
    replaced, another process has saved them, or the Case's off-limits spans have changed.
    """
    then, (document,) = assignment.plan, examined.report.documents
    if document.status == "model_unavailable":
        return Counter([document.status])
    findings = {finding.case_id: finding for finding in examined.report.findings}
    free = findings | {finding.case_id: finding for finding in examined.unbarred}
    with writing():
        save_facts(then.version, examined.report.facts)
        if document.language not in (None, then.language):
            TextVersion.objects.filter(pk=then.version).update(language=document.language)
        now = plan(then.document, scopes)
        if not now or now.version != then.version:
            return Counter([] if document.language in (None, then.language) else [document.status])
        scope = scopes[now.language]
        examination = _examination(now, scope, document.status, document.message)
        due = [key for key in now.wanted if key in then.wanted]
        Record.objects.bulk_create(
            _record(examination, case, off_limits, (findings if off_limits else free).get(case))
            for case, off_limits in due
        )
        # A finding is not offered if a decline has since put something more off limits.
        cases = {case for case, _ in due} - {key[0] for key in now.wanted if key not in due}
        fresh = [findings[case] for case in sorted(cases) if case in findings]
        points = queue_points(then.document, assignment.text, fresh, scope)
    save_contexts(Document.objects.filter(pk=then.document))
    return Counter({document.status: 1, "records": len(due), "points": points})


def save_failure(planned: Plan, scopes: Scopes, message: str) -> Counter[str]:
    with writing():
        _examination(planned, scopes[planned.language], FAILED, message)
    return Counter({FAILED: 1})


def forget_failures(scopes: Scopes) -> None:
    failures = Examination.objects.filter(status=FAILED)
    with writing():
        for language in set(failures.values_list("version__language", flat=True)):
            failures.filter(version__language=language, model=scopes[language].model).delete()


def _examination(planned: Plan, scope: Scope, status: str, message: str | None) -> Examination:
    return Examination.objects.get_or_create(
        version_id=planned.version,
        model=scope.model,
        defaults={"status": status, "message": message, "created_at": timezone.now()},
    )[0]


def _record(examination: Examination, case: int, off_limits: str, best: Finding | None) -> Record:
    record = Record(examination=examination, case_id=case, off_limits=off_limits)
    if best:
        record.start, record.end, record.score = best.start, best.end, best.score
        record.runners_up = [(p.start, p.end, p.score) for p in best.more_passages] or None
    return record


def text_stamp(document: int) -> str:
    """Return the time when the Document's first text was saved.

    It never changes and differs between stores, so a worker can check that it uses the run's store.
    """
    first = TextVersion.objects.filter(document=document).order_by("pk")
    return str(first.values_list("created_at", flat=True).first())
