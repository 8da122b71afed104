"""Approved Points that the model doubts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from smallprint.errors import ReviewError
from smallprint.store.review.audit import confirm, count_unaudited, doubted, reopen
from smallprint.store.review.grades import live_points
from smallprint.web import checking
from smallprint.web.forms import AuditForm, first_error

_PAGE_SIZE = 25


@login_required
@require_safe
def audit(request: HttpRequest) -> HttpResponse:
    page = Paginator(doubted(), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [
            (point, checking.engine().catalogue.get(point.audit.better_case or 0)) for point in page
        ],
        "unaudited": count_unaudited(),
    }
    return render(request, "web/audit.html", context)


@login_required
def answer(request: HttpRequest, id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("audit")  # A sign-in can lead here.
    get_object_or_404(live_points(), public_id=id)
    form, reviewer = AuditForm(request.POST), request.user.get_username()
    try:
        if not form.is_valid():
            raise ReviewError(first_error(form))
        action, revision = form.cleaned_data["action"], form.cleaned_data["revision"]
        if action == "confirm":
            confirm(id, reviewer, revision)
            messages.success(request, f"Point {id} is confirmed.")
        else:
            case = form.cleaned_data["case"] if action == "move" else None
            reopen(id, reviewer, checking.engine().catalogue, case, revision)
            messages.success(request, f"Point {id} is back in the queue.")
    except ReviewError as error:
        messages.error(request, str(error))
    return redirect(f"{reverse('audit')}?page={form.cleaned_data.get('page') or 1}")
