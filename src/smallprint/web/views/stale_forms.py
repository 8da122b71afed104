"""Give back what was sent in a form whose token is out of date, as it is after a new sign-in."""

from django.http import HttpRequest, HttpResponse

from smallprint.web.views import adding, check, draft, errors, unsent_forms

_SEND_AGAIN = "The page was out of date. Send it again, with cookies allowed for this site."


def give_back(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Django checks the token last, so a form that fails there was not sent from another site.
    is_ours = reason.startswith("CSRF")
    match request.resolver_match and request.resolver_match.url_name:
        case "check":
            return check.check_form(request, [_SEND_AGAIN], 403)
        case "draft":
            return draft.editor(request, 403, error=_SEND_AGAIN)
        case "add" | "login" if "kept" in request.POST:
            return adding.ask_again(request, _SEND_AGAIN, 403)
        case "login" if "unsent" in request.POST and is_ours:
            return unsent_forms.offer(request, request.POST["unsent"], 403)
    if is_ours and unsent_forms.is_kept(request):
        return unsent_forms.hold(request)
    return errors.stale_form(request, reason)
