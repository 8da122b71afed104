"""Work out which Documents and Cases have no Record yet, and which texts no Facts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.db.models import Count

from smallprint.batching import batches
from smallprint.cases import Catalogue
from smallprint.model.folder import Model
from smallprint.model.manifest import CaseCalibration
from smallprint.store.facts import lacking_facts
from smallprint.store.models import Case, Document, Examination, Record
from smallprint.store.models.records import FAILED
from smallprint.store.off_limits import off_limits_hashes


@dataclass(frozen=True)
class Scope:
    """A model version, and the Cases that it scores."""

    model: str
    cases: Catalogue
    calibrations: Mapping[int, CaseCalibration]


@dataclass(frozen=True)
class Plan:
    """`wanted` has the Records that are lacking, each as a Case and a hash of off-limits spans.

    A Case with such spans also needs a Record without them, for when its declines are undone.
    With `facts_only`, the text has all its Records and needs no scoring.
    """

    document: int
    version: int
    wanted: list[tuple[int, str]]
    facts_only: bool = False


def scope_of(model: Model, catalogue: Catalogue) -> Scope:
    live = catalogue.keys() - Case.objects.retired().values_list("pk", flat=True)
    calibrations = {case.id: case for case in model.manifest.cases if case.id in live}
    return Scope(model.version, {id: catalogue[id] for id in sorted(calibrations)}, calibrations)


def documents_with_work(scope: Scope) -> list[int]:
    """Return the keys of the Documents that need work, without loading everyone's Records."""
    examinations = Examination.objects.filter(model=scope.model)
    examined = dict(examinations.exclude(status=FAILED).values_list("version", "pk"))
    failed = set(examinations.filter(status=FAILED).values_list("version", flat=True))
    versions = dict(Document.objects.live().order_by("public_id").values_list("pk", "current"))
    done = {key: examined[version] for key, version in versions.items() if version in examined}
    again = set(_lacking_records(scope, done))
    again |= done.keys() & lacking_facts().values_list("pk", flat=True)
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
    hashes = off_limits_hashes([document])
    recorded = set(examination.records.values_list("case_id", "off_limits")) if examination else ()
    barred = [(case, off_limits) for (_, case), off_limits in hashes.items() if case in scope.cases]
    needed = [(case, "") for case in scope.cases] + sorted(barred)
    wanted = [key for key in needed if key not in recorded]
    if wanted or not examination:
        return Plan(document, version, wanted)
    lacks_facts = lacking_facts().filter(pk=document).exists()
    return Plan(document, version, [], facts_only=True) if lacks_facts else None


def _lacking_records(scope: Scope, examinations: dict[int, int]) -> Iterator[int]:
    """Yield the examined Documents that lack a Record.

    That follows a decline or its undoing. Earlier releases also skipped Cases that had Points.
    """
    for documents in batches(examinations, 500):
        keys = [examinations[document] for document in documents]
        records = Record.objects.filter(examination__in=keys)
        free = records.filter(case_id__in=scope.cases, off_limits="")
        counts = dict(free.values_list("examination").annotate(n=Count("*")))
        yield from (key for key in documents if counts.get(examinations[key], 0) < len(scope.cases))
        barred = records.exclude(off_limits="")
        recorded = set(barred.values_list("examination", "case_id", "off_limits"))
        for (document, case), off_limits in off_limits_hashes(documents).items():
            if case in scope.cases and (examinations[document], case, off_limits) not in recorded:
                yield document
