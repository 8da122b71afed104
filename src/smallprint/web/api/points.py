"""Points, as each caller may see them."""

from typing import cast

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from smallprint.cases import Rating
from smallprint.report import Level
from smallprint.store import models
from smallprint.store.models import Reason, Status
from smallprint.store.quote_contexts import fill_contexts, quote_context
from smallprint.store.review.grades import live_points, rating_of
from smallprint.store.texts import quote_language, with_languages
from smallprint.web.api.inputs import (
    ANYONE,
    CURSOR,
    DEFAULT_LIMIT,
    Id,
    Limit,
    PointId,
    curator_name,
)
from smallprint.web.api.problems import answers

router = Router(tags=["Points"], auth=ANYONE)
_TOKEN_IS_OPTIONAL: dict[str, object] = {"security": [{}]}


class Point(BaseModel):
    """`start` and `end` locate the quote in its document's current text, if it is there."""

    id: int = Field(
        description="Ids from 1,500,000,000 up were given out here, and lower ones by ToS;DR."
    )
    service_id: int | None = Field(description="The service that the Point is about.")
    document_id: int | None = Field(description="The document that has the quote, if it has one.")
    case_id: int | None = Field(
        description="ToS;DR's id of the Case that the Point claims to hold."
    )
    title: str | None = Field(description="The Case's statement.")
    rating: Rating = Field(description="How the Case bears on users. `blocker` is the worst.")
    status: Status = Field(
        description="Where its review stands. It is `pending` while it awaits your second look."
    )
    decline_reason: Reason | None = Field(
        description="Why curators declined it, if they gave a reason here."
    )
    quote: str | None = Field(description="The document's words that are meant to prove the Case.")
    language: str = Field(description="The code of its document's language, such as `en`.")
    lead_in: str | None = Field(description='What introduces the quote, such as "We will never:".')
    heading: str | None = Field(description="The heading that the quote comes under.")
    start: int | None = Field(
        description="The offset at which the quote starts. Null if it is not in the text."
    )
    end: int | None = Field(description="The offset just past the quote's last character.")
    score: float | None = Field(
        description="The model's score, from 0 to 1. Null if a person chose the Case."
    )
    level: Level | None = Field(description="How sure the model was when it made the Point.")
    revision: int = Field(description="Goes up when a curator changes the quote or Case.")


class PointPage(BaseModel):
    points: list[Point] = Field(description="The Points on this page.")
    next_cursor: str | None = Field(description="The next page's `cursor`. Null on the last.")


class Selection(BaseModel):
    service_id: Id | None = Field(None, description="Only the Points of this service.")
    case_id: Id | None = Field(None, description="Only the Points of this Case.")
    topic_id: Id | None = Field(None, description="Only the Points whose Case is under this Topic.")
    rating: Rating | None = Field(None, description="Only the Points whose Case has this rating.")
    limit: Limit = DEFAULT_LIMIT


class PointSelection(Selection):
    status: Status | None = Field(
        None, description="Only this status. Any but `approved` needs a token."
    )
    cursor: str | None = Field(None, pattern=r"^[0-9]{1,18}$", description=CURSOR)


@router.get("/points", response=answers(PointPage, 401), openapi_extra=_TOKEN_IS_OPTIONAL)
def list_points(request: HttpRequest, wanted: Query[PointSelection]) -> PointPage:
    """List Points in the order they were stored. Without a token, only approved ones are listed."""
    curator = curator_name(request)
    if not curator and wanted.status not in (None, Status.APPROVED):
        raise AuthenticationError
    conditions = {
        "service__public_id": wanted.service_id,
        "case": wanted.case_id,
        "case__topic": wanted.topic_id,
        "case__classification": wanted.rating,
        "pk__gt": wanted.cursor,
    }
    points = visible_points(curator).filter(**{k: v for k, v in conditions.items() if v})
    if wanted.status == Status.PENDING:
        points = points.filter(Q(status=Status.PENDING) | Q(blind=True))
    elif wanted.status:
        points = points.filter(Q(status=wanted.status), Q(blind=False))
    found = list(points.order_by("pk")[: wanted.limit + 1])
    fill_contexts(page := found[: wanted.limit])
    return PointPage(
        points=[shown(point) for point in page],
        next_cursor=str(page[-1].pk) if len(found) > len(page) else None,
    )


@router.get("/points/{id}", response=answers(Point, 401, 404), openapi_extra=_TOKEN_IS_OPTIONAL)
def get_point(request: HttpRequest, id: PointId) -> Point:
    """Return one Point. Without a token, only an approved Point can be read."""
    return shown(get_object_or_404(visible_points(curator_name(request)), public_id=id))


def visible_points(curator: str) -> QuerySet[models.Point]:
    """Return the Points that this curator may see.

    Each has a `blind` flag, which means that it awaits this curator's second look and must be shown
    as pending.
    """
    points = with_languages(live_points()).select_related("case", "service", "document")
    if not curator:
        # The condition is negated twice, or SQLite would use the index on status and then sort
        # every approved Point.
        return points.exclude(~Q(status=Status.APPROVED)).annotate(blind=Value(False))
    decided = Exists(models.Verdict.objects.filter(point=OuterRef("pk"), reviewer=curator))
    due = Q(second_look=True) & ~Q(author=curator) & ~Q(status=Status.MACHINE_APPROVED) & ~decided
    blind = Case(When(due, then=True), default=False)
    return points.exclude(status=Status.DELETED).annotate(blind=blind)


def shown(point: models.Point) -> Point:
    """Serialise a Point. Its decision is hidden unless it came from `visible_points`."""
    blind = getattr(point, "blind", point.status != Status.MACHINE_APPROVED)
    context = quote_context(point)
    return Point(
        id=point.public_id,
        service_id=point.service.public_id if point.service else None,
        document_id=point.document.public_id if point.document else None,
        case_id=point.case_id,
        title=point.case.title if point.case else None,
        rating=rating_of(point),  # type: ignore[arg-type]
        status=Status.PENDING if blind else Status(point.status),
        decline_reason=None if blind or not point.decline_reason else Reason(point.decline_reason),
        quote=point.quote_text,
        language=quote_language(point),
        lead_in=context.lead_in or None,
        heading=context.heading or None,
        start=point.start,
        end=point.end,
        score=point.ml_score,
        level=cast(Level | None, point.level),
        revision=point.revision,
    )
