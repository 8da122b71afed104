"""Connect to the store, creating or upgrading it if need be."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import dj_database_url
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.migrations.loader import MigrationLoader

from smallprint.errors import StoreError
from smallprint.files import home_folder
from smallprint.store.locks import Lock, holding

COMMON_SETTINGS: dict[str, Any] = {
    "INSTALLED_APPS": ["smallprint.store"],
    "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField",
    "USE_TZ": True,
    "TIME_ZONE": "UTC",
    "USE_I18N": False,
    "LOGGING_CONFIG": None,
}
_SQLITE_OPTIONS = {
    # A writer takes the lock at once, and waits its turn for as long as a large import takes.
    "transaction_mode": "IMMEDIATE",
    "timeout": 600,
    "init_command": "PRAGMA journal_size_limit=67108864",
}
# PostgreSQL's error codes for a broken connection, and for a server that stops or starts.
_OUTAGE_CODES = ("08", "57P")

MigrationName = tuple[str, str]


def open_store(**more_settings: Any) -> None:
    set_up_django(**more_settings)
    with explaining_errors():
        upgrade()


def set_up_django(**more_settings: Any) -> None:
    """Set Django up for this process. The store's other modules can be imported after this."""
    if not settings.configured:
        settings.configure(**COMMON_SETTINGS | more_settings, DATABASES={"default": database()})
        django.setup()


def upgrade() -> None:
    """Create the tables, or bring them up to date."""
    if _is_behind():
        with holding(Lock.MIGRATE):
            use_write_ahead_log()
            call_command("migrate", verbosity=0, skip_checks=True)


def use_write_ahead_log() -> None:
    """In this mode SQLite's readers never wait for a writer. The file keeps the setting."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA journal_mode=WAL")


def applied_migrations(loader: MigrationLoader) -> set[MigrationName]:
    """Return the migrations that the store has had, or refuse it if any is unknown."""
    applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
    if applied - loader.disk_migrations.keys():
        raise StoreError("A later release of Smallprint has upgraded this store. Upgrade to it.")
    return applied


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except (Error, ImproperlyConfigured) as error:
        raise StoreError(
            f"The store ({store_name()}) cannot be used: "
            f"{' '.join(str(error).split())}. Check SMALLPRINT_DATABASE_URL or SMALLPRINT_HOME."
        ) from error


def is_outage(error: Exception) -> bool:
    """Whether the error means that PostgreSQL has gone away, so that waiting may cure it."""
    if not isinstance(error, OperationalError | InterfaceError) or connection.vendor == "sqlite":
        return False
    # An error has no code if the server never answered.
    code: str | None = getattr(error.__cause__, "sqlstate", None)
    return code is None or code.startswith(_OUTAGE_CODES)


def store_name() -> str:
    return str(connection.settings_dict["NAME"])


def database() -> dict[str, Any]:
    """Return Django's settings for the store that the environment names."""
    home_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    url = os.environ.get("SMALLPRINT_DATABASE_URL", "").strip()
    if not url:
        name = str(home_folder().resolve() / "smallprint.sqlite3")
        engine = {"ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None}
        return engine | {"NAME": name, "OPTIONS": _SQLITE_OPTIONS}
    malformed = StoreError(
        "SMALLPRINT_DATABASE_URL must look like postgresql://user:password@host/name or "
        "sqlite:////path/to/file, with special characters percent-encoded."
    )
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise malformed
    try:
        parsed = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise malformed from None  # The cause may quote the password.
    if url.startswith("sqlite"):
        return parsed | {"OPTIONS": _SQLITE_OPTIONS}
    if not find_spec("psycopg"):
        raise StoreError(
            "PostgreSQL needs the extra [postgres]. "
            "In Smallprint's folder, run: pip install '.[postgres]'"
        )
    return parsed


def _is_behind() -> bool:
    loader = MigrationLoader(connection)
    return bool(loader.graph.nodes.keys() - applied_migrations(loader))
