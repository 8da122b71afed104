"""Rename, remove and restore Services and Documents, and withdraw a Point."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from smallprint.errors import ReviewError, StoreError
from smallprint.store import amending
from smallprint.store.models import Amendment, Document, Point, Service
from smallprint.store.models.services import DELETED, MAX_NAME_LENGTH
from smallprint.store.review import editing
from smallprint.web.filters import name

_PAGE_SIZE = 25


@login_required
def amend(request: HttpRequest, kind: str, id: int) -> HttpResponse:
    row, error = _row(kind, id), None
    if request.method == "POST":
        try:
            if "restore" in request.POST:
                amending.restore(row, request.user.get_username())
            else:
                amending.rename(row, request.POST.get("name", ""), request.user.get_username())
        except StoreError as refusal:
            error = str(refusal)
        else:
            messages.success(request, "Restored." if "restore" in request.POST else "Renamed.")
            return redirect(f"amend-{kind}" if _is_hidden(row) else kind, id)
    decided = row.points.filter(reviews__reviewer__isnull=False).distinct().select_related("case")
    context = {
        "row": row,
        "kind": kind,
        "hidden": _is_hidden(row),
        "typed": request.POST.get("name", row.name or ""),
        "longest": MAX_NAME_LENGTH,
        "error": error,
        "amendments": amending.amendments(row),
        "decided": decided.order_by("public_id"),
    }
    return render(request, "web/amend.html", context, status=400 if error else 200)


@login_required
def remove(request: HttpRequest, kind: str, id: int) -> HttpResponse:
    row = _row(kind, id)
    if request.method != "POST" and row.status != DELETED:
        context = {"row": row, "kind": kind, "points": row.points.count()}
        return render(request, "web/remove.html", context)
    if request.method == "POST":
        amending.remove(row, request.user.get_username())
        messages.success(request, f"“{name(row)}” is removed.")
    return redirect(f"amend-{kind}", id)


@login_required
@require_safe
def amendments(request: HttpRequest) -> HttpResponse:
    latest = Amendment.objects.select_related("service", "document__service").order_by("-pk")
    page = Paginator(latest, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "web/amendments.html", {"page": page})


@login_required
def withdraw(request: HttpRequest, id: int) -> HttpResponse:
    point, curator = get_object_or_404(Point, public_id=id), request.user.get_username()
    if request.method != "POST":
        context = {"point": point, "obstacle": editing.withdrawal_obstacle(point, curator)}
        return render(request, "web/withdraw.html", context)
    try:
        editing.withdraw(id, curator)
        messages.success(request, f"Point {id} is withdrawn.")
    except ReviewError as error:
        messages.error(request, str(error))
    if point.document and not _is_hidden(point.document):
        return redirect("document", point.document.public_id)
    return redirect("point", id)


def _row(kind: str, id: int) -> amending.Amendable:
    if kind == "service":
        return get_object_or_404(Service, public_id=id)
    return get_object_or_404(Document, public_id=id)


def _is_hidden(row: amending.Amendable) -> bool:
    owner = row.service if isinstance(row, Document) else None
    return DELETED in (row.status, owner and owner.status)
