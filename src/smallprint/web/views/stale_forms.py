"""Give back what was sent in a form whose token is out of date, as it is after a new sign-in."""

from django.http import HttpRequest, HttpResponse

from smallprint.web.views import adding, check, draft, errors

_SEND_AGAIN = "The page was out of date. Send it again, with cookies allowed for this site."


def give_back(request: HttpRequest, reason: str = "") -> HttpResponse:
    match request.resolver_match and request.resolver_match.url_name:
        case "check":
            return check.check_form(request, [_SEND_AGAIN], 403)
        case "draft":
            return draft.editor(request, 403, error=_SEND_AGAIN)
        case "add" | "login" if "kept" in request.POST:
            return adding.ask_again(request, _SEND_AGAIN, 403)
    return errors.stale_form(request, reason)
