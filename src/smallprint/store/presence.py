"""Tell whether there is a store, without making one. Django is loaded only if there may be."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from smallprint.files import home_folder

SQLITE_FILE = "smallprint.sqlite3"


def store_exists() -> bool:
    url = os.environ.get("SMALLPRINT_DATABASE_URL", "").strip()
    if not url:
        return (home_folder() / SQLITE_FILE).exists()
    if url.startswith("sqlite:///"):
        return Path(unquote(urlsplit(url).path[1:])).exists()
    from django.db import connection

    from smallprint.store.opening import explaining_errors, set_up_django

    set_up_django()
    with explaining_errors():
        return "store_service" in connection.introspection.table_names()
