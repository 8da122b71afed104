"""One Point at a time. The page's script asks for the same cards without the page around them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from smallprint.errors import ReviewError
from smallprint.store.models import Point, Reason, Review, Status
from smallprint.store.review import decisions, editing, precedents, queue
from smallprint.store.texts import current_text
from smallprint.web import checking
from smallprint.web.forms import (
    DecisionForm,
    FilterForm,
    QuoteForm,
    cases_by_topic,
    first_error,
    from_script,
)
from smallprint.web.passages import context_of
from smallprint.web.point_history import events
from smallprint.web.views.queue import place_query

# A Point is reserved for the curator who sees it, so that others get different ones if possible.
_RESERVED_SECONDS, _LOOK_AHEAD = 120, 60


@login_required
@never_cache
def next_point(request: HttpRequest) -> HttpResponse:
    reviewer, (filters, after) = request.user.get_username(), FilterForm(request.GET).queue()
    places = queue.to_deal(reviewer, filters, _LOOK_AHEAD, after)
    if not places:
        return _show(request, {})
    free = (
        place
        for place in places
        if cache.get_or_set(f"point-{place[1]}", reviewer, _RESERVED_SECONDS) == reviewer
    )
    place = next(free, places[0])
    return _show(request, _card(request, queue.points_at([place])[0], place))


@login_required
@never_cache
def point(request: HttpRequest, id: int) -> HttpResponse:
    point = get_object_or_404(Point, public_id=id)
    return _show(request, _card(request, point, _place(request, point)))


@login_required
def decide(request: HttpRequest, id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("point", id)  # A sign-in can lead here.
    point, form = get_object_or_404(Point, public_id=id), DecisionForm(request.POST)
    if not form.is_valid():
        return _answer(request, point, first_error(form), 400)
    action, reviewer = form.cleaned_data["action"], request.user.get_username()
    try:
        if action == "undo":
            return _answer(request, decisions.undo(id, reviewer), "Undone.")
        if action == "approve":
            point = decisions.approve(id, reviewer, form.cleaned_data["revision"])
        else:
            point = decisions.decline(id, reviewer, Reason(action), form.cleaned_data["revision"])
    except ReviewError as error:
        return _answer(request, point, str(error), 409)
    said = "Approved." if action == "approve" else f"Declined: {action}."
    if queue.disagreements().filter(pk=point.pk).exists():
        said += " Another curator disagrees, so it is under Disagreements."
    elif point.disputed:
        said += f" Curators differ, and by their majority it is {point.status}."
    elif point.status == Status.PENDING:
        said += " It needs a further approval."
    return _answer(request, point, said, move_on=True)


@login_required
def edit(request: HttpRequest, id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("point", id)  # A sign-in can lead here.
    point, form = get_object_or_404(Point, public_id=id), QuoteForm(request.POST)
    if not form.is_valid():
        return _answer(request, point, first_error(form), 400)
    typed, reviewer = form.cleaned_data, request.user.get_username()
    try:
        point = editing.edit(
            id,
            reviewer,
            typed["revision"] or 0,
            typed["case"],
            typed["quote"],
            typed["near"],
            checking.engine().catalogue,
        )
    except ReviewError as error:
        return _answer(request, point, str(error), 409)
    return _answer(request, point, "Saved. Now decide it.")


def _card(request: HttpRequest, point: Point, place: queue.Place) -> dict[str, Any]:
    reviewer = request.user.get_username()
    obstacle = decisions.obstacle(point, reviewer)
    # Others' decisions are hidden from a curator who has yet to give a first or blind second one.
    undecided = point.second_look or not point.decided_here
    blind = undecided and not (
        obstacle or point.disputed or point.status == Status.MACHINE_APPROVED
    )
    offset, paragraphs = context_of(point, current_text(point.document_id or 0))
    known = checking.engine().catalogue.get(point.case_id or 0)
    return {
        "point": point,
        "offset": offset,
        "paragraphs": paragraphs,
        "guidance": (point.case and point.case.description) or (known and known.explanation),
        "obstacle": obstacle,
        "removed": decisions.is_removed(point),
        "withdrawable": not editing.withdrawal_obstacle(point, reviewer),
        "mine": point.verdicts.filter(reviewer=reviewer).exists(),
        "history": [e for e in events(point) if not blind or e.review.action == Review.Action.EDIT],
        "blind": blind,
        "reopened": point.reviews.filter(action=Review.Action.REOPEN).exists(),
        "similar": precedents.similar_points(point),
        "twin": precedents.approved_twin(point),
        "here": place_query(_filters(request), place),
    }


def _show(request: HttpRequest, card: dict[str, Any]) -> HttpResponse:
    context = card | {"kept": _filters(request)}
    if from_script(request):
        return render(request, "web/card.html", context)
    return render(
        request, "web/deck.html", context | {"cases": cases_by_topic(checking.engine().catalogue)}
    )


def _answer(
    request: HttpRequest, point: Point, message: str, status: int = 200, *, move_on: bool = False
) -> HttpResponse:
    if from_script(request):
        return JsonResponse({"message": message}, status=status)
    messages.add_message(request, messages.SUCCESS if status == 200 else messages.ERROR, message)
    path = reverse("next") if move_on else reverse("point", args=[point.public_id])
    return redirect(f"{path}?{place_query(_filters(request), _place(request, point))}")


def _place(request: HttpRequest, point: Point) -> queue.Place:
    """Return where the curator met this Point.

    A card's addresses all carry that place, because an edit can move the Point down the queue.
    """
    filters, place = FilterForm(request.GET).queue()
    return place or queue.place_of(point, filters)


def _filters(request: HttpRequest) -> str:
    query = request.GET.copy()
    for name in ("after", "after_key"):
        query.pop(name, None)
    return query.urlencode()
