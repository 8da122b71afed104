"""Signing in."""

import unicodedata
from typing import Any

from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse

from smallprint.web import throttling
from smallprint.web.views.errors import problem

_WHAT = "attempts to sign in"


class Login(LoginView):
    template_name = "web/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        typed = request.POST.get("username", "").strip()[:150]
        name, address = unicodedata.normalize("NFKC", typed), throttling.client(request)
        limits = (
            (throttling.LOGINS_BY_ADDRESS_AND_NAME, ("both", address, name)),
            (throttling.LOGINS_BY_ADDRESS, ("address", address)),
            (throttling.LOGINS_BY_NAME, ("name", name)),
        )
        try:
            # Count before checking the password, so that simultaneous guesses are all counted.
            for limit, keys in limits:
                throttling.spend(limit, _WHAT, *keys)
        except throttling.TooManyError as error:
            response = problem(request, 429, "Please wait", str(error))
            response["Retry-After"] = error.seconds
            return response
        response = super().post(request, *args, **kwargs)
        if response.status_code == 302:
            for limit, keys in limits[:2]:
                throttling.forgive(limit, _WHAT, *keys)
        return response
