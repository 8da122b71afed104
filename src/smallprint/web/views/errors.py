"""Error pages that say what to do. Under the API's paths they are JSON."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from smallprint.web.api import problems
from smallprint.web.settings import MAX_UPLOAD_BYTES

_SECONDS_TO_RETRY = 10


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "web/problem.html", {"title": title, "advice": advice}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if problems.is_for_api(request):
        return _json(404, "There is no such route. /api/v1/docs lists the routes.")
    return problem(request, 404, "There is no such page", "Check the address.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if problems.is_for_api(request):
        # Every route is exempt from the check on forms, so this is the API's own documentation.
        return problems.problem(405, "This address can only be read.", {"Allow": "GET, HEAD"})
    advice = "Go back, reload the page and send it again. Cookies must be allowed for this site."
    return problem(request, 403, "The form has expired", advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        f"A request may hold up to 10 files and {MAX_UPLOAD_BYTES // 1_000_000} MB. If you run "
        "this server under a name of its own, set SMALLPRINT_PUBLIC_URL."
    )
    return _bare(request, 400, "The request was refused", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Try again. If it happens again, tell whoever runs this site."
    # Django calls this while it handles the error, and does not pass the error on.
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return _bare(request, 500, "Something went wrong", advice)
    response = _bare(request, 503, "The database cannot be used just now", advice)
    response["Retry-After"] = _SECONDS_TO_RETRY
    return response


def _json(status: int, detail: str) -> HttpResponse:
    # ToS;DR's extension calls from another origin, and these sentences hold nothing private.
    return problems.problem(status, detail, {"Access-Control-Allow-Origin": "*"})


def _bare(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """Render without the request, since its session or host may be what failed."""
    if problems.is_for_api(request):
        return _json(status, f"{title}. {advice}")
    page = render_to_string("web/problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
