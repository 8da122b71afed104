"""Work out which Documents and Cases have no Record yet, and which texts no Facts."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from smallprint.analysis.judging import Judge
from smallprint.batching import batches
from smallprint.cases import Catalogue
from smallprint.model.manifest import CaseCalibration
from smallprint.store.facts import lacking_facts
from smallprint.store.models import Case, Document, Examination, Record
from smallprint.store.models.records import FAILED
from smallprint.store.off_limits import off_limits_hashes
from smallprint.text.language import ENGLISH


@dataclass(frozen=True)
class Scope:
    """The model version for one language, and the Cases that it scores.

    Findings of the `reliable` Cases become Points. They do so even in an experimental language,
    where a curator's decision is needed most.
    """

    language: str
    model: str
    cases: Catalogue
    calibrations: Mapping[int, CaseCalibration]
    reliable: frozenset[int]


class Scopes(dict[str, Scope]):
    """Each language's Scope, made on first use. English's refuses what no model reads."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._live = judge.catalogue.keys() - Case.objects.retired().values_list("pk", flat=True)

    def __missing__(self, language: str) -> Scope:
        judge = self._judge
        if language not in judge.models:
            return self[ENGLISH]
        own = judge.calibration(language)
        calibrations = {id: case for id, case in own.cases.items() if id in self._live}
        cases = {id: judge.catalogue[id] for id in sorted(calibrations)}
        model = judge.models[language].version
        self[language] = Scope(language, model, cases, calibrations, own.reliable)
        return self[language]


@dataclass(frozen=True)
class Plan:
    """`wanted` has the Records that are lacking, each as a Case and a hash of off-limits spans.

    A Case with such spans also needs a Record without them, for when its declines are undone.
    With `facts_only`, the text has all its Records and needs no scoring.
    """

    document: int
    version: int
    language: str
    wanted: list[tuple[int, str]]
    facts_only: bool = False


def by_language(documents: Collection[int]) -> dict[str, list[int]]:
    """Group Documents' keys by the language of their present texts."""
    groups = defaultdict[str, list[int]](list)
    rows = Document.objects.filter(pk__in=documents).values_list("pk", "current__language")
    for key, language in rows:
        groups[language].append(key)
    return dict(groups)


def documents_with_work(scopes: Scopes) -> list[int]:
    """Return the keys of the Documents that need work, without loading everyone's Records."""
    live = Document.objects.live().filter(current__isnull=False)
    languages = set(live.values_list("current__language", flat=True).distinct())
    due = {key for language in languages for key in _with_work(language, scopes[language])}
    return [key for key in live.order_by("public_id").values_list("pk", flat=True) if key in due]


def _examinations(language: str, scope: Scope) -> QuerySet[Examination]:
    """Leave out the refusals of texts whose language is not known yet.

    Earlier releases did not note it, and a model may now read it.
    """
    examinations = Examination.objects.filter(model=scope.model)
    if language == ENGLISH:
        return examinations.exclude(status="unsupported_language")
    return examinations


def _with_work(language: str, scope: Scope) -> list[int]:
    examinations = _examinations(language, scope)
    examined = dict(examinations.exclude(status=FAILED).values_list("version", "pk"))
    failed = set(examinations.filter(status=FAILED).values_list("version", flat=True))
    documents = Document.objects.live().filter(current__language=language)
    versions = dict(documents.values_list("pk", "current"))
    done = {key: examined[version] for key, version in versions.items() if version in examined}
    again = set(_lacking_records(scope, done))
    again |= done.keys() & lacking_facts().values_list("pk", flat=True)
    return [
        key
        for key, version in versions.items()
        if key in again or (key not in done and version not in failed)
    ]


def plan(document: int, scopes: Scopes) -> Plan | None:
    """Return None if there is nothing to do, perhaps because another process has just done it."""
    present = Document.objects.live().filter(pk=document, current__isnull=False)
    if not (row := present.values_list("current", "current__language").first()):
        return None
    version, language = row
    scope = scopes[language]
    examination = _examinations(language, scope).filter(version=version).first()
    if examination and examination.status == FAILED:
        return None
    hashes = off_limits_hashes([document])
    recorded = set(examination.records.values_list("case_id", "off_limits")) if examination else ()
    barred = [(case, off_limits) for (_, case), off_limits in hashes.items() if case in scope.cases]
    needed = [(case, "") for case in scope.cases] + sorted(barred)
    wanted = [key for key in needed if key not in recorded]
    if wanted or not examination:
        return Plan(document, version, language, wanted)
    lacks_facts = lacking_facts().filter(pk=document).exists()
    return Plan(document, version, language, [], facts_only=True) if lacks_facts else None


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
