"""Read and write whole tables, in the shape that a given set of migrations leaves them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.migrations.loader import MigrationLoader

from smallprint.batching import batches
from smallprint.store.backup.file import Table
from smallprint.store.opening import MigrationName

Model = type[models.Model]

# Django and the server fill these by themselves, even in a store that nobody has used.
_NOT_DATA = ("auth_permission", "django_content_type", "django_session", "store_dailycount")
# These fields' values need no conversion, and they fill the tables that have millions of rows.
_PLAIN = (models.BigAutoField, models.IntegerField, models.FloatField, models.CharField)


def models_after(
    migrations: Collection[MigrationName], loader: MigrationLoader
) -> dict[str, Model]:
    """Return each table's model by the table's name."""
    apps = loader.project_state(sorted(migrations)).apps
    found = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    return {name: found[name]._meta.concrete_model or found[name] for name in sorted(found)}


def stored_fields(model: Model) -> dict[str, "models.Field[Any, Any]"]:
    """Return the fields by their columns, less those that the database computes."""
    return {str(f.column): f for f in model._meta.local_concrete_fields if not f.generated}


def describe(model: Model) -> Table:
    rows = model._base_manager.count()
    return Table(model._meta.db_table, list(stored_fields(model)), rows, _last_id(model))


def data_in(tables: Iterable[Table]) -> dict[str, int]:
    """Return the sizes of the tables that hold anything of a user's."""
    return {t.name: t.rows for t in tables if t.rows and t.name not in _NOT_DATA}


def read_rows(model: Model) -> Iterator[Sequence[object]]:
    names = (field.attname for field in stored_fields(model).values())
    return model._base_manager.order_by("pk").values_list(*names).iterator(_rows_at_once(model))


def replace_rows(model: Model, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Write the rows as they are. The ORM would be slower, and might fill in values of its own."""
    database, by_column = connections[DEFAULT_DB_ALIAS], stored_fields(model)
    fields, name = [by_column[column] for column in table.columns], _quoted(table.name)
    columns, marks = ", ".join(map(_quoted, table.columns)), ", ".join(["%s"] * len(fields))
    plain = [type(getattr(field, "target_field", field)) in _PLAIN for field in fields]

    def prepared(row: Sequence[Any]) -> list[Any]:
        return [
            cell if is_plain else field.get_db_prep_save(field.to_python(cell), database)
            for field, is_plain, cell in zip(fields, plain, row, strict=True)
        ]

    with database.cursor() as cursor, database.wrap_database_errors:
        cursor.execute(f"DELETE FROM {name}")
        for batch in batches(map(prepared, rows), _rows_at_once(model)):
            if database.vendor == "sqlite":
                cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({marks})", batch)
                continue
            with cursor.copy(f"COPY {name} ({columns}) FROM STDIN") as copy:
                for row in batch:
                    copy.write_row(row)


def set_last_id(model: Model, last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last_id],
            )


def _last_id(model: Model) -> int | None:
    if not model._meta.auto_field:
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [table, model._meta.pk.column],
            )
        (given_out,) = cursor.fetchone()
    # PostgreSQL's sequence does not follow a row that was saved with an id of its own.
    highest = model._base_manager.aggregate(id=models.Max("pk"))["id"]
    return max(given_out or 0, highest or 0) or None


def _rows_at_once(model: Model) -> int:
    """A row that holds a file can take megabytes."""
    holds_files = any(isinstance(field, models.BinaryField) for field in model._meta.fields)
    return 10 if holds_files else 1_000


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
