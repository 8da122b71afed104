"""A curator's queue and decisions."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field, RootModel

from smallprint.store.models import Reason
from smallprint.store.review import decisions, queue
from smallprint.web.api.inputs import CURATOR, CURSOR, PointId, curator_name, examples
from smallprint.web.api.points import Point, PointPage, Selection, get_point, shown
from smallprint.web.api.problems import answers

router = Router(tags=["Review"], auth=CURATOR)
_EXAMPLES = examples(
    {"Approve": {"decision": "approve"}, "Decline": {"decision": "decline", "reason": "duplicate"}}
)


class QueueSelection(Selection):
    min_score: float | None = Field(
        None, ge=0, le=1, description="Only the Points with at least this score."
    )
    max_score: float | None = Field(
        None, ge=0, le=1, description="Only the Points with at most this score."
    )
    cursor: str | None = Field(
        None,
        pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,25})?(e-[0-9]{1,3})?_[0-9]{1,18}$",
        description=CURSOR,
    )


class _OfRevision(BaseModel, extra="forbid"):
    revision: int | None = Field(
        None,
        strict=True,
        description="The Point's `revision` as you read it. A later edit gives 409.",
    )


class Approve(_OfRevision):
    decision: Literal["approve"] = Field(description="Says that the quote proves the Case.")


class Decline(_OfRevision):
    decision: Literal["decline"] = Field(description="Says that the Point should not count.")
    reason: Reason = Field(
        description="Use `wrong` only if the quote does not prove the Case. Models learn from that."
    )


class Decision(RootModel[Approve | Decline]):
    root: Approve | Decline = Field(discriminator="decision")


@router.get("/queue", response=answers(PointPage, 401))
def list_queue(request: HttpRequest, wanted: Query[QueueSelection]) -> PointPage:
    """The Points that await your decision, highest score first. No curator's decision is shown."""
    filters = queue.Filters(
        case=wanted.case_id,
        topic=wanted.topic_id,
        rating=wanted.rating,
        service=wanted.service_id,
        min_score=wanted.min_score,
        max_score=wanted.max_score,
    )
    position, _, key = (wanted.cursor or "").partition("_")
    after = (float(position), int(key)) if wanted.cursor else None
    places = queue.waiting(curator_name(request), filters, wanted.limit + 1, after)
    page = places[: wanted.limit]
    return PointPage(
        points=[shown(point) for point in queue.points_at(page)],
        next_cursor="{}_{}".format(*page[-1]) if len(places) > len(page) else None,
    )


@router.post(
    "/points/{id}/decision", response=answers(Point, 401, 404, 409), openapi_extra=_EXAMPLES
)
def decide(request: HttpRequest, id: PointId, body: Decision) -> Point:
    """The Point stays pending until enough curators approve. Sending it twice is harmless."""
    get_point(request, id)  # Refuses a hidden Point.
    if isinstance(body.root, Decline):
        decisions.decline(id, curator_name(request), body.root.reason, body.root.revision)
    else:
        decisions.approve(id, curator_name(request), body.root.revision)
    return get_point(request, id)


@router.delete("/points/{id}/decision", response=answers(Point, 401, 404, 409))
def undo(request: HttpRequest, id: PointId) -> Point:
    """Withdraw your decision. Other curators' decisions stand."""
    get_point(request, id)  # Refuses a hidden Point.
    decisions.undo(id, curator_name(request))
    return get_point(request, id)
