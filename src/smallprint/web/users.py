"""Curators' accounts. A name is never reused, since the history is kept by name."""

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from smallprint.errors import StoreError
from smallprint.web.models import Token


def add_user(name: str, password: str) -> User:
    return set_password(User(username=name), password)


def set_password(user: User, password: str) -> User:
    user.set_password(password)
    user.is_active = True
    try:
        user.full_clean()
        validate_password(password, user)
    except ValidationError as error:
        raise StoreError(" ".join(error.messages)) from error
    user.save()
    return user


def disable_user(user: User) -> None:
    user.is_active = False
    user.save()
    Token.objects.filter(user=user).delete()


def find_user(name: str) -> User:
    if not (user := User.objects.filter(username=name).first()):
        raise StoreError(f'No curator is named "{name}". Add one with `smallprint user add`.')
    return user
