"""Check a policy."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from smallprint.analysis.evidence import english_first
from smallprint.fetching.sources import bare_domain, borrowed_policies
from smallprint.render.languages import facts_not_checked_words, names_of
from smallprint.render.layout import layout, marked_text
from smallprint.render.outline import UNSURE_WARNING, document_names
from smallprint.report import NOTICE, Report
from smallprint.text.language import language_name
from smallprint.text.languages import known_languages
from smallprint.text.limits import MAX_CHARACTERS
from smallprint.web import checking, throttling, wording
from smallprint.web.estimates import estimate_context
from smallprint.web.views.adding import new_form


@require_http_methods(["GET", "HEAD", "POST"])
def check_policy(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return check_form(request, [], 200)
    text, address = request.POST.get("text", ""), request.POST.get("address", "")
    files, visitor = request.FILES.getlist("files"), throttling.client(request)
    if not (text.strip() or address.strip() or files):
        return check_form(request, ["Paste a policy, choose a file, or give an address."], 400)
    try:
        with throttling.CHECKS.turn(visitor):
            check = checking.Check(visitor, text=text, address=address, files=files)
            report = check.report()
            if not any(document.status == "ok" for document in report.documents):
                return check_form(request, wording.problems(report), 422)
            return _result(request, report, check.addresses)
    except throttling.TooManyError as error:
        response = check_form(request, [str(error)], 429)
        response["Retry-After"] = error.seconds
        return response


def check_form(request: HttpRequest, errors: Sequence[str], status: int) -> HttpResponse:
    """Return the form, filled in as it was sent. A text that no check could take is left out."""
    typed = {name: request.POST.get(name, "") for name in ("text", "address")}
    context = {name: value for name, value in typed.items() if len(value) <= MAX_CHARACTERS}
    context["languages"] = names_of(english_first(sorted(known_languages(), key=language_name)))
    return render(request, "web/check.html", {**context, "errors": errors}, status=status)


def _result(request: HttpRequest, report: Report, addresses: Sequence[str]) -> HttpResponse:
    read = {index: d for index, d in enumerate(report.documents) if d.status == "ok"}
    names = document_names(report)
    laid_out = layout(report, checking.engine().catalogue, unsure=True)
    unchecked = {each.language: each.facts_not_checked for each in report.languages}
    context = estimate_context(report.grade, [each.language for each in report.languages]) | {
        "page": laid_out.page,
        "summary": laid_out.summary,
        "facts_not_checked": list(facts_not_checked_words(unchecked)),
        "problems": wording.problems(report),
        "several": len(names) > 1,
        "unsure_warning": UNSURE_WARNING,
        "notice": NOTICE,
        "documents": [(names[index], d, marked_text(report, index)) for index, d in read.items()],
    }
    if len(addresses) == 1 and (site := bare_domain(addresses[0])):
        context["borrowed"] = borrowed_policies(site, report.documents)
    if request.user.is_authenticated:
        domain = next(filter(None, map(bare_domain, addresses)), None)
        context |= new_form(list(read.values()), domain)
    return render(request, "web/result.html", context)
