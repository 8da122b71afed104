"""Back the store up as it is at one moment, without upgrading it or holding up its writers."""

from itertools import chain
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from smallprint.errors import BackupError
from smallprint.store.backup.file import Contents, is_backup, write_backup
from smallprint.store.backup.tables import data_in, describe, models_after, read_rows
from smallprint.store.locks import Lock, holding
from smallprint.store.opening import applied_migrations, store_name
from smallprint.store.writing import snapshot


def back_up(path: Path) -> dict[str, int]:
    """Write a new file, or replace an earlier backup. Return the sizes of the tables with data."""
    replaces = is_backup(path)
    if path.exists() and not replaces and not (path.is_file() and path.stat().st_size == 0):
        raise BackupError(f"{path} is something other than a backup. Choose a new file.")
    with holding(Lock.MIGRATE), snapshot():
        loader = MigrationLoader(connection)
        migrations = sorted(applied_migrations(loader))
        models = models_after(migrations, loader).values()
        tables = [describe(model) for model in models]
        # A scheduled job that lacks the variables finds an empty store.
        if replaces and not data_in(tables):
            raise BackupError(
                f"The store ({store_name()}) is empty, so the backup in {path} was kept. "
                "Check SMALLPRINT_DATABASE_URL or SMALLPRINT_HOME."
            )
        rows = chain.from_iterable(map(read_rows, models))
        write_backup(path, Contents(migrations, tables), rows)
    return data_in(tables)
