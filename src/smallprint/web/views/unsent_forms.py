"""Carry a curator's form past an expired sign-in or token, so that it can be sent again.

The pages in between hold the form, signed, and the server keeps nothing.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from smallprint.web.forms import from_script
from smallprint.web.views.errors import stale_form

_TOKEN = "csrfmiddlewaretoken"
_SALT, _LIFETIME = "unsent form", timedelta(days=30)


def keeping_form(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def keeping(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if is_from_a_page(request) and not request.user.is_authenticated:
            return hold(request)
        return view(request, **arguments)

    keeping.keeps_form = True  # type: ignore[attr-defined]
    return keeping


def is_kept(request: HttpRequest) -> bool:
    view = request.resolver_match and request.resolver_match.func
    return hasattr(view, "keeps_form") and is_from_a_page(request)


def is_from_a_page(request: HttpRequest) -> bool:
    """The deck's script keeps its own work."""
    return _TOKEN in request.POST and not from_script(request)


def hold(request: HttpRequest) -> HttpResponse:
    fields = {name: value for name, value in request.POST.items() if name != _TOKEN}
    unsent = signing.dumps([request.get_full_path(), fields], salt=_SALT, compress=True)
    return offer(request, unsent, 403)


def offer(request: HttpRequest, unsent: str, status: int) -> HttpResponse:
    """Ask for a sign-in if need be, and then show the form. Only its curator sends it again."""
    if not request.user.is_authenticated:
        context = {"form": AuthenticationForm(), "unsent": unsent}
        return render(request, "web/login.html", context, status=status)
    try:
        address, fields = signing.loads(unsent, salt=_SALT, max_age=_LIFETIME)
    except signing.BadSignature:
        return stale_form(request)
    form = {"address": address, "fields": list(fields.items())}
    return render(request, "web/unsent.html", form, status=status)
