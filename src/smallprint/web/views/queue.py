"""Lists of what awaits a curator."""

from itertools import islice

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode

from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.store.models import ReviewRules, Status
from smallprint.store.review import decisions, editing, grades, queue
from smallprint.store.review.search import search_services
from smallprint.store.texts import with_languages
from smallprint.web import checking
from smallprint.web.forms import FilterForm, RulesForm, cases_by_topic, first_error, topics

_PAGE_SIZE = 25


@login_required
def table(request: HttpRequest) -> HttpResponse:
    if name := request.GET.get("name", "").strip():
        return _with_service_named(request, name)
    form = FilterForm(request.GET)
    filters, after = form.queue()
    places = queue.waiting(request.user.get_username(), filters, _PAGE_SIZE + 1, after)
    kept = urlencode({name: value for name, value in vars(filters).items() if value})
    context = {
        "points": queue.points_at(places[:_PAGE_SIZE]),
        "filters": filters,
        "error": first_error(form) if form.errors else None,
        "service": grades.live_services().filter(public_id=filters.service or -1).first(),
        "kept": kept,
        "more": places[_PAGE_SIZE:] and place_query(kept, places[_PAGE_SIZE - 1]),
        "cases": cases_by_topic(checking.engine().catalogue),
        "topics": topics(checking.engine().catalogue),
        "ratings": RATINGS_WORST_FIRST,
    }
    return render(request, "web/queue.html", context)


def place_query(filters: str, place: queue.Place) -> str:
    return "&".join(filter(None, (filters, f"after={place[0]!r}&after_key={place[1]}")))


def _with_service_named(request: HttpRequest, name: str) -> HttpResponse:
    query = request.GET.copy()
    del query["name"]
    if service := search_services(name[:200]).first():
        query["service"] = str(service.public_id)
    else:
        messages.warning(request, f"No service matches “{name[:200]}”.")
    return redirect(f"{request.path}?{query.urlencode()}")


@login_required
def by_service(request: HttpRequest) -> HttpResponse:
    pending = grades.live_points().filter(status=Status.PENDING)
    graded, (first, page) = "graded" in request.GET, _page(request)
    services = list(islice(queue.services_waiting(graded), first, first + _PAGE_SIZE + 1))
    counts = dict(pending.filter(service__in=services).values_list("service").annotate(Count("pk")))
    approved = grades.approved_ratings([service.pk for service in services])
    context = {
        "rows": [(s, approved[s.pk].total(), counts.get(s.pk, 0)) for s in services[:_PAGE_SIZE]],
        "graded": graded,
        "next_page": services[_PAGE_SIZE:] and page + 1,
    }
    return render(request, "web/by_service.html", context)


@login_required
def settle(request: HttpRequest, id: int) -> HttpResponse:
    service = get_object_or_404(grades.live_services(), public_id=id)
    if request.method == "POST":
        editing.mark_reviewed(id, request.user.get_username(), "reviewed" in request.POST)
        return redirect("settle", id)
    points = list(
        with_languages(grades.live_points().filter(service=service)).select_related("case")
    )
    approved = [point for point in points if point.status == Status.APPROVED]
    pending = [point for point in points if point.status == Status.PENDING]
    by_machine = [point for point in points if point.status == Status.MACHINE_APPROVED]
    # The reviewed grade counts a machine approval only once a curator upholds it.
    outlook = grades.outlook(approved, pending + by_machine)
    context = {
        "service": service,
        "outlook": outlook,
        "others": [point for point in outlook.others if point not in by_machine],
        "repeats": [point for point in outlook.repeats if point not in by_machine],
        "machine_approved": sorted(by_machine, key=grades.worst_first),
        "approved": len(approved),
        "missing": max(0, grades.APPROVALS_TO_GRADE - len(approved)),
        "letter": grades.reviewed_grades([service])[service.pk],
    }
    return render(request, "web/settle.html", context)


@login_required
def disagreements(request: HttpRequest) -> HttpResponse:
    first, page = _page(request)
    disputed = queue.disagreements().order_by("-updated_at")
    disputed = disputed.select_related("case", "service").prefetch_related("verdicts")
    points = list(disputed[first : first + _PAGE_SIZE + 1])
    context = {"points": points[:_PAGE_SIZE], "next_page": points[_PAGE_SIZE:] and page + 1}
    return render(request, "web/disagreements.html", context)


@login_required
def rules(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.POST or None, initial=model_to_dict(ReviewRules.current()))
    if form.is_valid():
        decisions.change_rules(form.rules())
        messages.success(request, "The rules are saved.")
        return redirect("rules")
    context = {"form": form, "error": first_error(form) if form.errors else None}
    return render(request, "web/rules.html", context)


def _page(request: HttpRequest) -> tuple[int, int]:
    """Return the index of the page's first row, and its number."""
    typed = request.GET.get("page", "")
    page = max(int(typed), 1) if typed.isdecimal() and len(typed) < 7 else 1
    return (page - 1) * _PAGE_SIZE, page
