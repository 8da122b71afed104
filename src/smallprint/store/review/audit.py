"""Keep the model's audit of each Point's quote, and curators' answers to its doubts."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from smallprint.cases import Catalogue
from smallprint.errors import ReviewError
from smallprint.store.models import Audit, Point, Review, Status
from smallprint.store.review import decisions, editing
from smallprint.store.review.grades import live_points
from smallprint.store.review.triage import regroup
from smallprint.store.texts import with_languages
from smallprint.store.writing import writing
from smallprint.text.language import ENGLISH

_ANSWERS = (Review.Action.CONFIRM, Review.Action.REOPEN)


@dataclass(frozen=True)
class Quote:
    """A Point's quote to audit.

    `service` is a public id, and `start` and `end` are offsets into the Document's current text.
    """

    point: int
    stamp: str
    case: int | None
    text: str
    start: int | None
    end: int | None
    service: int | None
    language: str


def unaudited_quotes(
    points: QuerySet[Point], model_for: Callable[[str], str]
) -> dict[int | None, list[Quote]]:
    """Return the quotes to audit, grouped by text version so that each text is split only once."""
    waiting = defaultdict[int | None, list[Quote]](list)
    rows = points.values_list(
        *("pk", "audit__stamp", "service__public_id", "document__service__public_id"),
        *("document__current", "case", "quote_text", "start", "end"),
        "document__current__language",
    )
    for key, known, service, owner, version, case, text, start, end, noted in rows.iterator():
        language = noted or ENGLISH
        if known != (stamp := _stamp(model_for(language), version, case, text, start)):
            waiting[version].append(
                Quote(key, stamp, case, text or "", start, end, owner or service, language)
            )
    return dict(waiting)


def save_audits(audits: Sequence[Audit]) -> None:
    with writing():
        Audit.objects.filter(pk__in=[each.pk for each in audits]).delete()
        Audit.objects.bulk_create(audits)


def auditable() -> QuerySet[Point]:
    """Return the approved Points whose audit no curator has answered.

    Curators are asked about a Point only once, even if a later model doubts it too.
    """
    answered = Review.objects.filter(point=OuterRef("pk"), action__in=_ANSWERS)
    return live_points().filter(~Exists(answered), status=Status.APPROVED)


def doubted() -> QuerySet[Point]:
    points = auditable().filter(audit__doubt__isnull=False).exclude(pk__in=_outdated_doubts())
    return (
        with_languages(points)
        .select_related("audit", "case", "service", "document")
        .order_by("-audit__doubt", "pk")
    )


def count_unaudited() -> int:
    return auditable().filter(audit=None).count() + len(_outdated_doubts())


def confirm(public_id: int, reviewer: str, revision: int | None = None) -> Point:
    """`revision` is the one that the reviewer saw, here and in `reopen`."""
    with writing():
        point = _answerable(public_id, Review.Action.CONFIRM, revision)
        if point.reviews.filter(action=Review.Action.CONFIRM, reviewer=reviewer).exists():
            return point  # The same request was sent twice.
        point.decided_here, point.second_look = True, False
        # Add this curator's own Verdict, so that the approval survives another curator's undo.
        if point.verdicts.exists() and not point.verdicts.filter(reviewer=reviewer).exists():
            decisions.add_verdict(point, reviewer, None)
        return _answer(point, reviewer, Review.Action.CONFIRM)


def reopen(
    public_id: int,
    reviewer: str,
    catalogue: Catalogue,
    case_id: int | None = None,
    revision: int | None = None,
) -> Point:
    """Put the Point back in the queue, under another Case if given, and delete its Verdicts."""
    with writing():
        point = _answerable(public_id, Review.Action.REOPEN, revision)
        point.verdicts.all().delete()
        point.status = Status.PENDING
        point.decided_here = point.second_look = point.disputed = False
        _answer(point, reviewer, Review.Action.REOPEN)
        regroup(point.service_id, [point.case_id])
        if case_id:
            point = editing.edit(public_id, reviewer, point.revision, case_id, "", None, catalogue)
        return point


def _stamp(
    model: str, version: int | None, case: int | None, text: str | None, start: int | None
) -> str:
    return hashlib.sha256(ascii((model, version, case, text, start)).encode()).hexdigest()[:32]


def _outdated_doubts() -> list[int]:
    """Return the keys of doubted Points whose Case, quote or text has changed since their audit."""
    rows = (
        auditable()
        .filter(audit__doubt__isnull=False)
        .values_list(
            *("pk", "audit__stamp", "audit__model"),
            *("document__current", "case", "quote_text", "start"),
        )
    )
    return [key for key, stamp, *audited in rows if stamp != _stamp(*audited)]


def _answerable(public_id: int, answer: str, revision: int | None) -> Point:
    """Return the Point, unless the page that listed it has been overtaken."""
    point = Point.objects.get(public_id=public_id)
    if point.status != Status.APPROVED:
        raise ReviewError(f"Point {public_id} is {point.status} now, so nothing was changed.")
    if earlier := point.reviews.filter(action__in=_ANSWERS).order_by("pk").last():
        confirmed = earlier.action == Review.Action.CONFIRM
        if not (confirmed and answer == Review.Action.CONFIRM):
            raise ReviewError(
                f"Point {public_id} has been {'confirmed' if confirmed else 'reopened'} "
                f"by {earlier.reviewer} already, so nothing was changed."
            )
    decisions.require_revision(point, revision)
    return point


def _answer(point: Point, reviewer: str, action: str) -> Point:
    point.updated_at = timezone.now()
    point.save()
    point.reviews.create(
        action=action,
        status_before=Status.APPROVED,
        status_after=point.status,
        reviewer=reviewer,
        created_at=point.updated_at,
    )
    return point
