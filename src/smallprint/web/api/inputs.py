"""What several routes take: bounded parameters, and the token that says who is calling."""

from typing import Annotated

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import Field

from smallprint.web.models import token_owner

Id = Annotated[int, Field(ge=1, lt=2**31)]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
Limit = Annotated[int, Field(ge=1, le=200)]
Words = Annotated[str, Field(max_length=300, pattern=r"^[^\x00]*$")]

DEFAULT_LIMIT = 50


class CuratorToken(HttpBearer):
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
