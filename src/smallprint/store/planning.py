"""Work out which Documents and Cases have no Record yet."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from smallprint.batching import batches
from smallprint.cases import Catalogue
from smallprint.store.models import Case, Document, Examination, Point, Reason, Record, Status
from smallprint.store.models.records import FAILED

# A Case is examined again only if all its Points on the Document have one of these statuses.
_LOOK_AGAIN = (Status.DECLINED, Status.DRAFT)
_RETIRED_CASES_TOPIC = 55
_FIELDS = ("document", "case", "status", "decline_reason", "start", "end")


@dataclass(frozen=True)
class Scope:
    """A model version, and the Cases that it scores."""

    model: str
    cases: Catalogue


@dataclass(frozen=True)
class Plan:
    """`wanted` maps each Case that lacks a Record to the hash of its off-limits spans."""

    document: int
    version: int
    wanted: dict[int, str]


def scope_of(model: str, cases: Catalogue) -> Scope:
    retired = set(Case.objects.filter(topic=_RETIRED_CASES_TOPIC).values_list("pk", flat=True))
    return Scope(model, {id: case for id, case in cases.items() if id not in retired})


def documents_with_work(scope: Scope) -> list[int]:
    """Return the keys of the Documents that need work, without reading everyone's Records."""
    examinations = Examination.objects.filter(model=scope.model)
    examined = dict(examinations.exclude(status=FAILED).values_list("version", "pk"))
    failed = set(examinations.filter(status=FAILED).values_list("version", flat=True))
    versions = dict(Document.objects.live().order_by("public_id").values_list("pk", "current"))
    done = {key: examined[version] for key, version in versions.items() if version in examined}
    again = set(_with_new_declines(scope, done))
    return [
        key
        for key, version in versions.items()
        if key in again or (key not in done and version not in failed)
    ]


def plan(document: int, scope: Scope) -> Plan | None:
    """Return None if there is nothing to do, perhaps because another process has just done it."""
    version = Document.objects.live().values_list("current", flat=True).filter(pk=document).first()
    examination = Examination.objects.filter(version=version, model=scope.model).first()
    if version is None or (examination and examination.status == FAILED):
        return None
    points = Point.objects.filter(document=document)
    skipped = set(points.exclude(status__in=_LOOK_AGAIN).values_list("case", flat=True))
    hashes = _off_limits_hashes(points.values_list(*_FIELDS))
    recorded = set(examination.records.values_list("case_id", "off_limits")) if examination else ()
    wanted = {
        case: off_limits
        for case in sorted(scope.cases.keys() - skipped)
        if (case, off_limits := hashes.get((document, case), "")) not in recorded
    }
    return Plan(document, version, wanted) if wanted or not examination else None


def puts_off_limits(status: str, reason: str | None) -> bool:
    return status == Status.DECLINED and reason != Reason.DUPLICATE


def _with_new_declines(scope: Scope, examinations: dict[int, int]) -> Iterator[int]:
    """Yield the examined Documents that need a new Record because a Point was declined.

    An examined text can lack a Record only for a Case that it has Points for, so only those Cases
    are checked.
    """
    siblings = Point.objects.filter(document=OuterRef("document"), case=OuterRef("case"))
    points = Point.objects.filter(
        ~Exists(siblings.exclude(status__in=_LOOK_AGAIN)), status__in=_LOOK_AGAIN
    )
    hashes = _off_limits_hashes(points.values_list(*_FIELDS))
    pairs = sorted(pair for pair in hashes if pair[0] in examinations and pair[1] in scope.cases)
    for batch in batches(pairs, 50):
        records = Record.objects.filter(
            examination__in={examinations[document] for document, _ in batch},
            case_id__in={case for _, case in batch},
        )
        recorded = set(records.values_list("examination", "case_id", "off_limits"))
        for document, case in batch:
            if (examinations[document], case, hashes[document, case]) not in recorded:
                yield document


def _off_limits_hashes(
    points: Iterable[tuple[int, int, str, str | None, int | None, int | None]],
) -> dict[tuple[int, int], str]:
    spans = defaultdict[tuple[int, int], set[tuple[int, int]]](set)
    for document, case, status, reason, start, end in points:
        barred = spans[document, case]
        if puts_off_limits(status, reason) and start is not None and end is not None:
            barred.add((start, end))
    return {
        pair: hashlib.sha256(str(sorted(barred)).encode()).hexdigest()[:16] if barred else ""
        for pair, barred in spans.items()
    }
