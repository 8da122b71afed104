"""Let few large requests in at once, before anything reads their bodies into memory."""

import gc

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.multipartparser import MultiPartParserError

from smallprint.web import throttling
from smallprint.web.api import problems
from smallprint.web.middleware import View
from smallprint.web.settings import MAX_FIELD_BYTES, MAX_UPLOAD_BYTES
from smallprint.web.views.errors import problem

LARGE_BYTES = 1_000_000
_LIMITS = (
    f"A request may hold 10 files and {MAX_UPLOAD_BYTES // 1_000_000} MB. "
    f"A text of over {MAX_FIELD_BYTES // 1_000_000} MB must be sent as a file."
)


def few_at_once(respond: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not is_large(request):
            return respond(request)
        try:
            with throttling.LARGE_REQUESTS.turn(throttling.client(request)):
                gc.collect()  # A request refers to itself, so earlier ones still hold their bodies.
                return respond(request) if _fits(request) else _refusal(request, 400, _LIMITS)
        except throttling.TooManyError as error:
            response = _refusal(request, 429, str(error))
            response["Retry-After"] = error.seconds
            return response

    return middleware


def is_large(request: HttpRequest) -> bool:
    return int(request.META.get("CONTENT_LENGTH") or 0) > LARGE_BYTES


def _fits(request: HttpRequest) -> bool:
    try:
        _ = request.POST if request.content_type == "multipart/form-data" else request.body
    except (SuspiciousOperation, MultiPartParserError):
        return False
    return True


def _refusal(request: HttpRequest, status: int, advice: str) -> HttpResponse:
    if problems.is_for_api(request):
        return problems.problem(status, advice)
    return problem(request, status, "The request was refused", advice)
