"""Refusals. Each is `{"detail": "a sentence"}`."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponseNotAllowed, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from pydantic import BaseModel, Field

from smallprint.errors import ReviewError
from smallprint.web import throttling
from smallprint.web.settings import MAX_UPLOAD_BYTES

# Smallprint's own API, and that of ToS;DR's extension in any version.
_API_PATH = re.compile(r"/(api|appdb|(service|search)/v\d+)(/|\Z)")


class Problem(BaseModel):
    detail: str = Field(description="A sentence that says what went wrong.")


def answers(schema: type[BaseModel], *refusals: int) -> dict[int, type[BaseModel]]:
    """A route's responses: `schema`, its own refusals, and those that any route can give."""
    return {200: schema} | dict.fromkeys(sorted({400, 422, 429, 503, *refusals}), Problem)


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def is_for_api(request: HttpRequest) -> bool:
    """Whether the request is answered in JSON, even if no route has its path."""
    return bool(_API_PATH.match(request.path_info))


def naming_methods(view: Callable[..., Any]) -> Callable[..., Any]:
    """django-ninja refuses a wrong method before any handler runs, and not in JSON."""

    @wraps(view)
    def checked(request: HttpRequest, *arguments: Any, **named: Any) -> Any:
        response = view(request, *arguments, **named)
        if not isinstance(response, HttpResponseNotAllowed):
            return response
        allowed = response["Allow"]
        return problem(405, f"This route takes only {allowed}.", {"Allow": allowed})

    return checked


def rate_limited(view: Callable[..., Any]) -> Callable[..., Any]:
    """Unlike django-ninja's throttles, this also counts requests with a wrong token."""

    @wraps(view)
    def limited(request: HttpRequest, *arguments: Any, **named: Any) -> Any:
        try:
            throttling.spend(throttling.API_CALLS, "API calls", throttling.client(request))
        except throttling.TooManyError as error:
            return _too_many(request, error)
        return view(request, *arguments, **named)

    return limited


def explain_errors(api: NinjaAPI) -> None:
    handlers: dict[type[Exception], Callable[..., JsonResponse]] = {
        throttling.TooManyError: _too_many,
        ReviewError: lambda _, error: problem(409, str(error)),
        ValidationError: lambda _, error: problem(422, first_mistake(error.errors)),
        AuthenticationError: _needs_token,
        **dict.fromkeys((BadRequest, MultiPartParserError, SuspiciousOperation), _unreadable),
    }
    for kind, handler in handlers.items():
        api.add_exception_handler(kind, handler)


def first_mistake(errors: list[Any]) -> str:
    return f"{errors[0]['loc'][-1]}: {errors[0]['msg']}"


def _too_many(request: HttpRequest, error: throttling.TooManyError) -> JsonResponse:
    return problem(429, str(error), {"Retry-After": str(error.seconds)})


def _needs_token(request: HttpRequest, error: Exception) -> JsonResponse:
    detail = "This needs a curator's current token, from `smallprint user token NAME`."
    return problem(401, detail, {"WWW-Authenticate": "Bearer"})


def _unreadable(request: HttpRequest, error: Exception) -> JsonResponse:
    most = f"10 files and {MAX_UPLOAD_BYTES // 1_000_000} MB"
    return problem(400, f"The request is malformed, or holds more than {most}.")
