"""Let a curator add checked documents to the store.

The form carries the signed texts, so that the server keeps nothing until they are added. Every
page that stands in the way passes them on.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from smallprint.errors import StoreError
from smallprint.fetching.sources import Reading
from smallprint.jobs.adding import Added, Choice, UnsureError, add_service
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.jobs.diff import compare_waiting
from smallprint.report import Document
from smallprint.store import models
from smallprint.store.models.services import MAX_NAME_LENGTH
from smallprint.store.naming import checked_name, distinct_names, services_named
from smallprint.store.review.search import search_services
from smallprint.store.review.sites import domains_of
from smallprint.web import checking, filters
from smallprint.web.views.errors import problem

_KEPT_FIELDS = ("source", "status", "sha256", "url", "extractor", "text")
# This is longer than a sign-in lasts.
_SALT, _FORM_LIFETIME = "checked documents", timedelta(days=30)
_SERVICES_SUGGESTED = 10
_CHOOSE = "Choose whether it is a new version or a new document."


def new_form(documents: Sequence[Document], domain: str | None) -> dict[str, Any]:
    """Return what the form needs, with the Service that these documents seem to be from."""
    kept = [{name: getattr(document, name) for name in _KEPT_FIELDS} for document in documents]
    service = _likely_service(documents, domain)
    name = distinct_names([service])[0] if service else domain or ""
    signed = signing.dumps([kept, domain], salt=_SALT, compress=True)
    return _form(signed, name, documents, [""] * len(documents))


@login_required
@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    """Answer with the Services that match a name as it is typed, and its own Documents."""
    name = request.GET.get("name", "")[: 2 * MAX_NAME_LENGTH].strip()
    services = list(search_services(name)[:_SERVICES_SUGGESTED])
    return JsonResponse({"services": distinct_names(services), "versions": _versions(name)})


def add_checked(request: HttpRequest) -> HttpResponse:
    if "kept" not in request.POST:
        signed_in = request.user.is_authenticated
        return redirect("check") if signed_in else redirect_to_login(request.path)
    if not request.user.is_authenticated:
        return ask_again(request, "", 403)
    if not (kept := _kept(request)):
        return _expired(request)
    (documents, domain), name = kept, request.POST.get("name", "")
    try:
        service, added = add_service(
            name if name.strip() and services_named(name) else checked_name(name),
            [Reading(document) for document in documents],
            [domain] if domain else [],
            choices=[_choice(typed) for typed in _typed_choices(request, documents)],
            guarded=True,
            ask=True,
        )
    except UnsureError as error:
        return ask_again(request, f"{error} {_CHOOSE}", 409)
    except StoreError as error:
        return ask_again(request, str(error), 400)
    messages.success(request, _examine(service, added))
    return redirect("service", service.public_id)


def ask_again(request: HttpRequest, why: str, status: int) -> HttpResponse:
    """Show the form again or, if the sign-in has expired, a sign-in that then adds the texts."""
    if not request.user.is_authenticated:
        return render(request, "web/login.html", {"form": AuthenticationForm()}, status=status)
    if not (kept := _kept(request)):
        return _expired(request)
    name, choices = request.POST.get("name", ""), _typed_choices(request, kept[0])
    context = _form(request.POST["kept"], name, kept[0], choices) | {"why": why}
    return render(request, "web/add.html", context, status=status)


def _examine(service: models.Service, added: Sequence[Added]) -> str:
    """Put the changes in the Service's history and queue its Points. Return what to say."""
    engine, documents = checking.engine(), {each.document.pk: None for each in added}
    list(compare_waiting(engine, service.pk))
    counts = sum(run_locally(engine, engine_scope(engine), documents), Counter[str]())
    lost = sum(each.counts["not found"] for each in added)
    said = [
        "Nothing new." if all(each.counts["unchanged"] for each in added) else "Added.",
        *(str(each) for each in added if each.resembles or not each.counts["new"]),
        f"Points queued for review: {counts['points']}.",
        *([f"Points that lost their quote: {lost}."] if lost else []),
    ]
    return " ".join(said)


def _form(
    signed: str, name: str, documents: Sequence[Document], choices: Sequence[str]
) -> dict[str, Any]:
    rows = [(document.source, choice) for document, choice in zip(documents, choices, strict=True)]
    return {"kept": signed, "name": name, "choices": rows, "versions": _versions(name)}


def _versions(name: str) -> list[tuple[str, str]]:
    """Return an option's value and label for each Document that can be given a new version."""
    service = next(iter(services_named(name)), None) if name.strip() else None
    documents = service.documents.live().filter(pulled=False).order_by("pk") if service else ()
    return [
        (str(d.public_id), f"A new version of “{filters.name(d)}” (document {d.public_id})")
        for d in documents
    ]


def _likely_service(documents: Sequence[Document], domain: str | None) -> models.Service | None:
    same_text = models.Document.objects.live().filter(
        current__sha256__in=[document.sha256 for document in documents], service__isnull=False
    )
    if not domain and (stored := same_text.order_by("-pk").first()):
        return stored.service
    hosts = (urlsplit(document.url).hostname for document in documents if document.url)
    if not (host := domain or next(hosts, None)):
        return None
    host = host.removeprefix("www.")
    matches = search_services(host)[:_SERVICES_SUGGESTED]
    return next((service for service in matches if host in domains_of(service)), None)


def _kept(request: HttpRequest) -> tuple[list[Document], str | None] | None:
    try:
        kept, domain = signing.loads(request.POST["kept"], salt=_SALT, max_age=_FORM_LIFETIME)
    except signing.BadSignature:
        return None
    return [Document(**fields) for fields in kept], domain


def _typed_choices(request: HttpRequest, documents: Sequence[Document]) -> list[str]:
    return [request.POST.get(f"document-{index}", "") for index in range(len(documents))]


def _choice(typed: str) -> Choice:
    if typed.isdecimal() and len(typed) <= 10:
        return int(typed)
    return "new" if typed == "new" else None


def _expired(request: HttpRequest) -> HttpResponse:
    return problem(request, 400, "The check has expired", "Check the policy again.")
