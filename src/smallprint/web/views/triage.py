"""The backlog, in the order that `triage` gave it."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from smallprint.store.models import Status, Triage
from smallprint.store.review import queue
from smallprint.store.review.triage import backlog
from smallprint.web.forms import FilterForm
from smallprint.web.views.queue import place_query

_PAGE_SIZE = 25


@login_required
@require_safe
def triage(request: HttpRequest) -> HttpResponse:
    _, after = FilterForm(request.GET).queue()
    filters = queue.Filters(triaged=True)
    places = queue.waiting(request.user.get_username(), filters, _PAGE_SIZE + 1, after)
    points = queue.points_at(places[:_PAGE_SIZE], "triage__duplicate_of", "assessment")
    repeats = Triage.objects.filter(duplicate_of__in=points, point__status=Status.PENDING)
    counts = dict(repeats.values_list("duplicate_of").annotate(Count("pk")))
    context = {
        "rows": [(point, counts.get(point.pk, 0)) for point in points],
        "more": places[_PAGE_SIZE:] and place_query("", places[_PAGE_SIZE - 1]),
        "untriaged": backlog().filter(triage=None).exists(),
    }
    return render(request, "web/triage.html", context)
