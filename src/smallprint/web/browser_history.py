"""Let Back return to a page that answered a form.

A browser never repeats a POST by itself, so Back shows its error page unless it kept the answer.
"""

from django.http import HttpRequest, HttpResponseBase

from smallprint.web.middleware import View

# Only the visitor's own browser may keep the page, and only to go back or forward to it.
_FOR_HISTORY = "private, no-cache"


def keep_answers(respond: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if request.method == "POST" and "Cache-Control" not in response:
            response["Cache-Control"] = _FOR_HISTORY
            # With "Vary: Cookie" the browser would drop the page when its visitor signs in.
            del response["Vary"]
        return response

    return middleware
