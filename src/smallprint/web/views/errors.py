"""Error pages that say what to do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from smallprint.web.settings import MAX_UPLOAD_BYTES


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "web/problem.html", {"title": title, "advice": advice}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "There is no such page", "Check the address.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and send it again. Cookies must be allowed for this site."
    return problem(request, 403, "The form has expired", advice)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        f"A request may hold up to 10 files and {MAX_UPLOAD_BYTES // 1_000_000} MB. If you run "
        "this server under a name of its own, set SMALLPRINT_PUBLIC_URL."
    )
    return _bare(400, "The request was refused", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare(500, "Something went wrong", "Try again. The server's log has the cause.")


def _bare(status: int, title: str, advice: str) -> HttpResponse:
    """Render without the request, since its session or host may be what failed."""
    page = render_to_string("web/problem.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
