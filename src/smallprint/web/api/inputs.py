"""What several routes take: bounded parameters, and the token that says who is calling."""

from typing import Annotated, Any

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.params.functions import Path
from ninja.security import HttpBearer
from pydantic import Field

from smallprint.web.models import token_owner

Id = Annotated[int, Field(ge=1, lt=2**31)]
ServiceId = Annotated[Id, Path(description="The service's `id`, as `/services` lists it.")]
PointId = Annotated[Id, Path(description="The Point's `id`, as `/points` and `/queue` list it.")]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000, description="Which page to give, from 1.")]
Limit = Annotated[int, Field(ge=1, le=200, description="The most that one page may hold.")]
Words = Annotated[str, Field(max_length=300, pattern=r"^[^\x00]*$")]

DEFAULT_LIMIT = 50
CURSOR = "The `next_cursor` of the page before. Leave it out for the first page."


def examples(bodies: dict[str, dict[str, str]]) -> dict[str, Any]:
    """Return a route's `openapi_extra`. The bodies that the docs page would make up are refused."""
    named = {name: {"value": body} for name, body in bodies.items()}
    return {"requestBody": {"content": {"application/json": {"examples": named}}}}


class CuratorToken(HttpBearer):
    openapi_description = "A curator's token, from `smallprint user token NAME`."

    def authenticate(self, request: HttpRequest, token: str) -> User:
        # Raise, because returning None would treat a wrong token as an anonymous request.
        if not (user := token_owner(token)):
            raise AuthenticationError
        return user


CURATOR = CuratorToken()
ANYONE = (CURATOR, lambda request: AnonymousUser())


def curator_name(request: HttpRequest) -> str:
    """Return the curator's name, or an empty string if the request has no token."""
    return str(request.auth.username)  # type: ignore[attr-defined]
