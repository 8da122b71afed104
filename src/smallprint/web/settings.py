"""Django's settings for the web app."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock

from smallprint.errors import SmallprintError
from smallprint.files import home_folder, write_atomically
from smallprint.store.opening import COMMON_SETTINGS, open_store

MAX_UPLOAD_BYTES = 20_000_000
# What is not in a file is parsed in memory, which can take twenty times its size.
MAX_FIELD_BYTES = 8_000_000
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")

WEB_SETTINGS: dict[str, Any] = {
    "INSTALLED_APPS": [
        *COMMON_SETTINGS["INSTALLED_APPS"],
        *(f"django.contrib.{app}" for app in "auth contenttypes sessions messages".split()),
        *(f"django.contrib.{app}" for app in ("staticfiles", "humanize")),
        "ninja",  # Installing it serves its documentation page from here, not from a CDN.
        "smallprint.web",
    ],
    "MIDDLEWARE": [
        "smallprint.web.middleware.no_body_for_head",
        "django.middleware.security.SecurityMiddleware",
        "smallprint.web.middleware.content_security_policy",
        "whitenoise.middleware.WhiteNoiseMiddleware",
        "smallprint.web.browser_history.keep_answers",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "smallprint.web.large_requests.few_at_once",
    ],
    "TEMPLATES": [
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "builtins": [
                    "django.contrib.humanize.templatetags.humanize",
                    "django.templatetags.static",
                    "smallprint.web.filters",
                ],
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ],
            },
        }
    ],
    "AUTH_PASSWORD_VALIDATORS": [
        {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
        for name in ("MinimumLength", "CommonPassword", "NumericPassword")
    ],
    "ROOT_URLCONF": "smallprint.web.urls",
    "CSRF_FAILURE_VIEW": "smallprint.web.views.stale_forms.give_back",
    "STATIC_URL": "/static/",
    "WHITENOISE_USE_FINDERS": True,
    "LOGIN_URL": "/login/",
    "LOGIN_REDIRECT_URL": "/review/",
    "LOGOUT_REDIRECT_URL": "/",
    "DATA_UPLOAD_MAX_MEMORY_SIZE": MAX_FIELD_BYTES,
    "DATA_UPLOAD_MAX_NUMBER_FILES": 10,
}


def open_web_store() -> None:
    """Open the store with the web app's tables and settings."""
    open_store(**WEB_SETTINGS, **_address_settings(), SECRET_KEY=_secret())


def public_url() -> str:
    return os.environ.get("SMALLPRINT_PUBLIC_URL", "").strip().rstrip("/")


def _address_settings() -> dict[str, Any]:
    if not public_url():
        return {"ALLOWED_HOSTS": list(LOOPBACK_NAMES)}
    url = urlsplit(public_url())
    if url.scheme not in ("http", "https") or not url.hostname or url.path:
        raise SmallprintError("SMALLPRINT_PUBLIC_URL must look like https://smallprint.example")
    secure = url.scheme == "https"
    return {
        "ALLOWED_HOSTS": [*LOOPBACK_NAMES, url.hostname],
        "CSRF_TRUSTED_ORIGINS": [public_url()],
        "SESSION_COOKIE_SECURE": secure,
        "CSRF_COOKIE_SECURE": secure,
        "SECURE_HSTS_SECONDS": 31_536_000 if secure else 0,
    }


def _secret() -> str:
    path = Path(home_folder(), "secret-key")
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.touch(0o600)
            write_atomically(path, secrets.token_urlsafe(50).encode())
    return path.read_text("ascii").strip()
