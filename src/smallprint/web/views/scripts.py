"""Pages' scripts ask the same routes as the browser does, for a part of the page."""

from django.http import HttpRequest


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"
