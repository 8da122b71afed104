"""API tokens. Only their hashes are kept."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import models


class Token(models.Model):
    user = models.OneToOneField(User, models.CASCADE)
    sha256 = models.CharField(max_length=64, unique=True)


def issue_token(user: User) -> str:
    """Return a new token, which replaces the user's last."""
    token = secrets.token_urlsafe(32)
    Token.objects.update_or_create(user=user, defaults={"sha256": _hash(token)})
    return token


def token_owner(token: str) -> User | None:
    return User.objects.filter(token__sha256=_hash(token), is_active=True).first()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
