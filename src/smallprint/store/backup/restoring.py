"""Fill an empty store from a backup, all or nothing.

The tables are made as they were when the backup was taken. The store is then upgraded like any
other, so that a backup never needs migrations of its own.
"""

from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from smallprint.errors import BackupError
from smallprint.store.backup import tables
from smallprint.store.backup.file import Backup, open_backup
from smallprint.store.locks import Lock, holding
from smallprint.store.opening import (
    MigrationName,
    applied_migrations,
    store_name,
    upgrade,
    use_write_ahead_log,
)
from smallprint.store.writing import writing


def restore(path: Path) -> dict[str, int]:
    """Return the sizes of the tables with data."""
    with open_backup(path) as backup, holding(Lock.MIGRATE):
        use_write_ahead_log()
        # SQLite can change tables within a transaction only if its checks were turned off before.
        with connection.constraint_checks_disabled(), writing():
            loader = MigrationLoader(connection)
            models = _models_of(backup, loader)
            _make_empty_tables(set(backup.contents.migrations), loader)
            _fill(models, backup)
    upgrade()
    return tables.data_in(backup.contents.tables)


def _models_of(backup: Backup, loader: MigrationLoader) -> dict[str, tables.Model]:
    if set(backup.contents.migrations) - loader.graph.nodes.keys():
        raise backup.too_new()
    models = tables.models_after(backup.contents.migrations, loader)
    expected = [(name, sorted(tables.stored_fields(model))) for name, model in models.items()]
    if sorted((table.name, sorted(table.columns)) for table in backup.contents.tables) != expected:
        raise backup.damaged("its tables are not those of its migrations")
    return models


def _make_empty_tables(wanted: set[MigrationName], loader: MigrationLoader) -> None:
    applied = applied_migrations(loader)
    present = tables.models_after(applied, loader).values()
    if data := tables.data_in(map(tables.describe, present)):
        raise BackupError(
            f"The store ({store_name()}) already has data, in {', '.join(data)}. Nothing was "
            "restored. Point SMALLPRINT_HOME or SMALLPRINT_DATABASE_URL at an empty store."
        )
    if applied - wanted:
        # The tables are dropped, because a migration need not be reversible.
        with connection.schema_editor() as editor:
            for model in present:
                if not model._meta.auto_created:
                    editor.delete_model(model)
        for migration in applied:
            MigrationRecorder(connection).record_unapplied(*migration)
    if applied != wanted:
        executor = MigrationExecutor(connection)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in wanted])
        # Migrations leave PostgreSQL checking some references at once. This defers them all again.
        connection.check_constraints()


def _fill(models: dict[str, tables.Model], backup: Backup) -> None:
    try:
        for table in backup.contents.tables:
            tables.replace_rows(models[table.name], table, backup.rows(table))
        connection.check_constraints()
    except (DataError, IntegrityError, ValidationError, ValueError, TypeError) as error:
        raise BackupError(
            f"{backup.path} has a row that this database does not accept: "
            f"{' '.join(str(error).split())[:500]}. Nothing was restored."
        ) from error
    # These come last, because PostgreSQL does not roll a sequence back.
    for table in backup.contents.tables:
        if table.last_id:
            tables.set_last_id(models[table.name], table.last_id)
