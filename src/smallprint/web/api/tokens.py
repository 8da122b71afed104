"""Who is calling. Cookies never count, so no request can be forged from another site."""

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from smallprint.web.models import token_owner


class CuratorToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        # Raised, since None would let a wrong token pass as no token.
        if not (user := token_owner(token)):
            raise AuthenticationError
        return user


CURATOR = CuratorToken()
ANYONE = (CURATOR, lambda request: AnonymousUser())


def curator_name(request: HttpRequest) -> str:
    """Empty without a token."""
    return str(request.auth.username)  # type: ignore[attr-defined]
