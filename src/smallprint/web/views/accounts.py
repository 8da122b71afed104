"""Signing in."""

import unicodedata
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse

from smallprint.web import throttling
from smallprint.web.views import unsent_forms
from smallprint.web.views.adding import add_checked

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
            context = self.get_context_data(form=AuthenticationForm(), wait=str(error))
            return self.render_to_response(
                context, status=429, headers={"Retry-After": error.seconds}
            )
        response = super().post(request, *args, **kwargs)
        if response.status_code != 302:
            return response
        for limit, keys in limits[:2]:
            throttling.forgive(limit, _WHAT, *keys)
        # If the sign-in had expired, the form carries what the curator was sending.
        if unsent := request.POST.get("unsent"):
            return unsent_forms.offer(request, unsent, 200)
        return add_checked(request) if "kept" in request.POST else response
