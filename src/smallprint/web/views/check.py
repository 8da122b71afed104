"""Check a policy, and let a curator keep it."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from smallprint.fetching.sources import Reading, bare_domain
from smallprint.jobs.adding import add_service
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.render.highlights import highlight
from smallprint.render.outline import UNSURE_WARNING, outline
from smallprint.report import NOTICE, Document, Report
from smallprint.web import checking
from smallprint.web.estimates import estimate_context
from smallprint.web.passages import Highlight
from smallprint.web.throttling import TooManyError
from smallprint.web.views.errors import problem

_KEPT_FIELDS = ("source", "status", "sha256", "url", "extractor", "text")
_SALT, _FORM_LIFETIME_SECONDS = "checked documents", 24 * 3_600


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def check_policy(request: HttpRequest) -> HttpResponse:
    text, address = request.POST.get("text", ""), request.POST.get("address", "")
    files = request.FILES.getlist("files")

    def form(errors: list[str], status: int) -> HttpResponse:
        context = {"text": text, "address": address, "errors": errors}
        return render(request, "web/check.html", context, status=status)

    if request.method != "POST":
        return form([], 200)
    if not (text.strip() or address.strip() or files):
        return form(["Paste a policy, choose a file, or give an address."], 400)
    try:
        report = checking.check(request, text=text, address=address, files=files)
    except TooManyError as error:
        response = form([str(error)], 429)
        response["Retry-After"] = error.seconds
        return response
    if not any(document.status == "ok" for document in report.documents):
        return form(outline(report, checking.engine().catalogue).problems, 422)
    return _result(request, report, bare_domain(address))


def _result(request: HttpRequest, report: Report, domain: str | None) -> HttpResponse:
    read = {index: d for index, d in enumerate(report.documents) if d.status == "ok"}
    marks = [
        (f.document, Highlight(f.case_id, f.start, f.end, f.rating, f.title, f.shown))
        for f in report.findings
    ]
    context = estimate_context(report.grade) | {
        "page": outline(report, checking.engine().catalogue, unsure=True),
        "unsure_warning": UNSURE_WARNING,
        "notice": NOTICE,
        "documents": [
            (document, highlight(document.text or "", [mark for i, mark in marks if i == index]))
            for index, document in read.items()
        ],
    }
    if request.user.is_authenticated:
        # The form carries the signed texts, so that the server stores nothing until they are added.
        kept = [{name: getattr(d, name) for name in _KEPT_FIELDS} for d in read.values()]
        context |= {
            "name": domain,
            "kept": signing.dumps([kept, domain], salt=_SALT, compress=True),
        }
    return render(request, "web/result.html", context)


@login_required
@require_POST
def add_checked(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("name", "").strip()
    if not name or not name.isprintable() or len(name) > 200:
        return problem(request, 400, "The service needs a name", "Go back and give one.")
    try:
        kept, domain = signing.loads(
            request.POST.get("kept", ""), salt=_SALT, max_age=_FORM_LIFETIME_SECONDS
        )
    except signing.BadSignature:
        return problem(request, 400, "The check has expired", "Check the policy again.")
    readings = [Reading(Document(**fields)) for fields in kept]
    service, _ = add_service(name, readings, [domain] if domain else [], guarded=True)
    engine, hashes = checking.engine(), [fields["sha256"] for fields in kept]
    documents = service.documents.filter(current__sha256__in=hashes).values_list("pk", flat=True)
    counts = sum(run_locally(engine, engine_scope(engine), list(documents)), Counter[str]())
    messages.success(request, f"Added. Points queued for review: {counts['points']}.")
    return redirect("service", service.public_id)
