"""The undecided Points, in the order that `triage` gave them."""

from collections import Counter

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from smallprint.store.models import Status
from smallprint.store.review import queue
from smallprint.store.review.triage import duplicates, has_untriaged
from smallprint.web.forms import FilterForm
from smallprint.web.views.queue import place_query

_PAGE_SIZE = 25


@login_required
@require_safe
def triage(request: HttpRequest) -> HttpResponse:
    _, after = FilterForm(request.GET).queue()
    filters = queue.Filters(triaged=True)
    places = queue.waiting(request.user.get_username(), filters, _PAGE_SIZE + 1, after)
    points = queue.points_at(places[:_PAGE_SIZE], "triage__duplicate_of", "audit")
    repeating = set(duplicates().filter(point__in=points).values_list("pk", flat=True))
    leaderless = [p for p in points if p.triage.duplicate_of and p.pk not in repeating]
    for point in leaderless:
        point.triage.duplicate_of = None
    repeats = (
        duplicates().filter(duplicate_of__in=points).values_list("duplicate_of", "point__status")
    )
    counts = Counter(leader for leader, status in repeats if status == Status.PENDING)
    context = {
        "rows": [(point, counts[point.pk]) for point in points],
        "more": places[_PAGE_SIZE:] and place_query("", places[_PAGE_SIZE - 1]),
        "outdated": leaderless or has_untriaged(),
    }
    return render(request, "web/triage.html", context)
