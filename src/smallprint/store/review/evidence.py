"""What is known of each stored Document's present text, without running the model."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from smallprint.report import LEVELS, Level
from smallprint.store.models import Examination, Point, Reason, Record, Status, TextChange
from smallprint.store.models.records import FAILED, ScoredSpan
from smallprint.store.off_limits import Pair, off_limits_hashes, off_limits_spans, overlaps
from smallprint.store.planning import Scope, Scopes, by_language
from smallprint.store.texts import current_text

# A pair's spans, by the hash of what was off limits when they were found.
_Searches = defaultdict[Pair, dict[str, list[ScoredSpan]]]
_LOST = (Status.APPROVED_NOT_FOUND, Status.PENDING_NOT_FOUND)


@dataclass
class StoredEvidence:
    """One Document's claims, each with its Case.

    `scores` are the current model's. Other models' scores are not comparable, so their claims have
    only `levels`. `unknown` has the Cases that were not searched for, and no Point can vouch for.
    """

    by_current_model: bool
    language: str
    complete: bool = True
    scores: list[tuple[int, float]] = field(default_factory=list)
    levels: list[tuple[int, Level]] = field(default_factory=list)
    unknown: set[int] = field(default_factory=set)


def stored_evidence(
    documents: Collection[int], scopes: Scopes
) -> tuple[dict[int, StoredEvidence], set[int]]:
    """Return the evidence of the Documents that have been read, and those that are out of date.

    One is out of date if an earlier text of it was read, and nothing is known of its present one.
    """
    evidence, out_of_date = dict[int, StoredEvidence](), set[int]()
    for language, keys in by_language(documents).items():
        known, stale = _in_one_language(keys, scopes[language])
        evidence |= known
        out_of_date |= stale
    return evidence, out_of_date


def _in_one_language(
    documents: Collection[int], scope: Scope
) -> tuple[dict[int, StoredEvidence], set[int]]:
    examinations = Examination.objects.filter(version__document__in=documents)
    once_read = set(examinations.filter(status="ok").values_list("version__document", flat=True))
    present = examinations.filter(version=F("version__document__current")).exclude(status=FAILED)
    rows = list(present.values_list("version__document", "model", "status"))
    own = {document: status for document, model, status in rows if model == scope.model}
    # Another model's examination serves between installing a new model and its first run.
    statuses = {document: status for document, _, status in rows} | own
    compared = _compared(once_read.difference(own), scope)
    examined = {document for document, status in statuses.items() if status == "ok"}
    evidence = {
        document: StoredEvidence(document in own or document in compared, scope.language)
        for document in examined.union(compared)
    }
    searches = _recorded(examined, scope)
    for document, spans in compared.items():
        searches |= {(document, int(case)): {"": found} for case, found in spans.items()}
    hashes = off_limits_hashes(evidence)
    for (document, case), score in _best_allowed(searches, hashes):
        evidence[document].scores.append((case, score))
    for point in _unrecorded_points(examined.difference(compared), scope):
        pair = (point.document_id or 0, point.case_id or 0)
        if hashes.get(pair, "") not in searches[pair]:
            _add_claim(point, evidence[pair[0]], scope)
    return evidence, once_read.difference(statuses, compared)


def present_records(documents: Collection[int], model: str) -> QuerySet[Record]:
    """Return this model's Records of the Documents' current texts, each with its `document`."""
    examinations = Examination.objects.filter(
        model=model, version__document__in=documents, version=F("version__document__current")
    )
    records = Record.objects.filter(examination__in=examinations)
    return records.annotate(document=F("examination__version__document"))


def spans_in(records: QuerySet[Record]) -> Iterator[tuple[Pair, str, list[ScoredSpan]]]:
    """Yield each of `present_records` as its pair, its off-limits hash and its spans."""
    for document, case, off_limits, start, end, score, runners_up in records.values_list(
        F("document"), "case_id", "off_limits", "start", "end", "score", "runners_up"
    ):
        best = [] if score is None else [(start or 0, end or 0, score)]
        yield (document, case), off_limits, [*best, *(runners_up or ())]


def _recorded(documents: Collection[int], scope: Scope) -> _Searches:
    lowest = min((case.threshold for case in scope.calibrations.values()), default=1)
    records = present_records(documents, scope.model)
    searches: _Searches = defaultdict(dict)
    for pair, off_limits, spans in spans_in(
        records.filter(Q(score__gte=lowest) | ~Q(off_limits=""))
    ):
        searches[pair][off_limits] = spans
    return searches


def _compared(documents: Collection[int], scope: Scope) -> dict[int, dict[str, list[ScoredSpan]]]:
    """Return what was found in these Documents' new texts when they were compared with the old."""
    changes = TextChange.objects.filter(
        document__in=documents, after=F("document__current"), model=scope.model
    )
    return dict(changes.values_list("document", "spans"))


def _best_allowed(searches: _Searches, hashes: dict[Pair, str]) -> Iterator[tuple[Pair, float]]:
    """Until `run` searches again after a decline, the best span that is left takes its place."""
    overtaken = {pair for pair in searches.keys() & hashes if hashes[pair] not in searches[pair]}
    barred = {
        key: off_limits_spans(key, current_text(key)) for key in {key for key, _ in overtaken}
    }
    for (document, case), found in searches.items():
        spans = found.get(hashes.get((document, case), ""))
        if spans is None:
            off_limits = barred.get(document, {}).get(case, ())
            known = (span for each in found.values() for span in each)
            spans = [span for span in known if not overlaps(span[0], span[1], off_limits)]
        if spans:
            yield (document, case), max(score for _, _, score in spans)


def _unrecorded_points(documents: Collection[int], scope: Scope) -> QuerySet[Point]:
    """Return the undeclined Points whose Case lacks its Record from the current model.

    Earlier releases skipped any Case that had a Point. Only then does a lost quote still matter.
    """
    records = Record.objects.filter(
        examination__version=OuterRef("document__current"), case_id=OuterRef("case")
    )
    points = Point.objects.filter(
        ~Exists(records.filter(examination__model=scope.model, off_limits="")),
        ~Q(status__in=_LOST) | ~Exists(records),
        ~Q(status=Status.DECLINED) | Q(decline_reason=Reason.DUPLICATE, start__isnull=False),
        document__in=documents,
    )
    return points.exclude(status__in=(Status.DRAFT, Status.DELETED))


def _add_claim(point: Point, evidence: StoredEvidence, scope: Scope) -> None:
    """Count a Point in place of its Case's missing Record, by the best measure that it has."""
    if (case := point.case_id or 0) not in scope.cases:
        return
    # A lost quote's clause may be reworded or gone. It still counts, as the last that was known.
    if is_lost := point.status in _LOST:
        evidence.complete = False
    is_approved = point.status == Status.APPROVED or (is_lost and point.decided_here)
    if point.docbot_version == scope.model and point.ml_score is not None:
        evidence.scores.append((case, point.ml_score))
    elif is_approved:
        evidence.levels.append((case, "strong"))
    elif point.level in LEVELS:
        evidence.levels.append((case, point.level))
    else:
        evidence.unknown.add(case)
