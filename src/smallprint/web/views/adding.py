"""Let a curator add checked documents to the store.

The form carries the signed texts, so that the server keeps nothing until they are added. Every
page that stands in the way passes them on.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from smallprint.fetching.sources import Reading
from smallprint.jobs.adding import add_service
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.report import Document
from smallprint.store.models.services import MAX_NAME_LENGTH
from smallprint.web import checking
from smallprint.web.views.errors import problem

_KEPT_FIELDS = ("source", "status", "sha256", "url", "extractor", "text")
# This is longer than a sign-in lasts.
_SALT, _FORM_LIFETIME = "checked documents", timedelta(days=30)


def signed(documents: Iterable[Document], domain: str | None) -> str:
    kept = [{name: getattr(document, name) for name in _KEPT_FIELDS} for document in documents]
    return signing.dumps([kept, domain], salt=_SALT, compress=True)


def add_checked(request: HttpRequest) -> HttpResponse:
    if "kept" not in request.POST:
        signed_in = request.user.is_authenticated
        return redirect("check") if signed_in else redirect_to_login(request.path)
    if not request.user.is_authenticated:
        return ask_again(request, "", 403)
    name = request.POST.get("name", "").strip()
    if not name or not name.isprintable() or len(name) > MAX_NAME_LENGTH:
        return ask_again(request, f"Give a name of up to {MAX_NAME_LENGTH} characters.", 400)
    try:
        kept, domain = signing.loads(request.POST["kept"], salt=_SALT, max_age=_FORM_LIFETIME)
    except signing.BadSignature:
        return problem(request, 400, "The check has expired", "Check the policy again.")
    readings = [Reading(Document(**fields)) for fields in kept]
    service, _ = add_service(name, readings, [domain] if domain else [], guarded=True)
    engine, hashes = checking.engine(), [fields["sha256"] for fields in kept]
    documents = service.documents.filter(current__sha256__in=hashes).values_list("pk", flat=True)
    counts = sum(run_locally(engine, engine_scope(engine), list(documents)), Counter[str]())
    messages.success(request, f"Added. Points queued for review: {counts['points']}.")
    return redirect("service", service.public_id)


def ask_again(request: HttpRequest, why: str, status: int) -> HttpResponse:
    """Show the form again or, if the sign-in has expired, a sign-in that then adds the texts."""
    if not request.user.is_authenticated:
        return render(request, "web/login.html", {"form": AuthenticationForm()}, status=status)
    context = {"kept": request.POST.get("kept"), "name": request.POST.get("name"), "why": why}
    return render(request, "web/add.html", context, status=status)
