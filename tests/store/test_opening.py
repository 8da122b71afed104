"""`format-1` holds stores and exports as they were first released. Never change those files."""

import gzip
import os
import socket
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from sample_corpus import point, read

from smallprint.errors import StoreError
from smallprint.store.backup.restoring import restore
from smallprint.store.backup.saving import back_up
from smallprint.store.models import Audit, Document, Point, Submission, TextChange, TextVersion
from smallprint.store.opening import open_store
from smallprint.store.transfer.folder import export_folder, import_folder

FORMAT_1 = Path(__file__).parent / "format-1"
TABLES = "topics cases services documents points versions reviews records".split()


def assert_holds_all_of(released, folder):
    export_folder(folder)
    for table in TABLES:
        assert read(released, table)
        for now, then in zip(read(folder, table), read(released, table), strict=True):
            assert now.items() >= then.items()


def put_released_store(kind, home):
    (file,) = FORMAT_1.glob(f"{kind}.*.gz")
    data = gzip.decompress(file.read_bytes())
    if kind == "sqlite":
        (home / "smallprint.sqlite3").write_bytes(data)
        return
    with psycopg.connect(os.environ["SMALLPRINT_DATABASE_URL"]) as database:
        database.execute(data)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_store_of_the_first_format_opens_whole(kind, new_store, tmp_path):
    new_store(kind, lambda home: put_released_store(kind, home))
    assert_holds_all_of(FORMAT_1 / f"{kind}-export", tmp_path)
    assert Submission.objects.get().confirmed
    assert TextVersion.objects.exclude(original=None).count() == 1
    changes = TextChange.objects.all()
    assert len(changes) == TextVersion.objects.count() - Document.objects.count() > 0
    assert changes.last().after == changes.last().document.current


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_from_before_an_upgrade_is_upgraded_when_it_is_restored(kind, new_store, tmp_path):
    def back_up_without_upgrading(home):
        put_released_store("sqlite", home)
        tables = connection.introspection.table_names()
        back_up(tmp_path / "backup")
        assert connection.introspection.table_names() == tables

    new_store("sqlite", back_up_without_upgrading)
    changes = list(TextChange.objects.values())
    new_store(kind)
    restore(tmp_path / "backup")
    assert_holds_all_of(FORMAT_1 / "sqlite-export", tmp_path / "export")
    assert list(TextChange.objects.values()) == changes != []


def test_an_export_of_the_first_format_imports_whole(store, tmp_path):
    import_folder(FORMAT_1 / "sqlite-export")
    again = import_folder(FORMAT_1 / "sqlite-export")
    assert not any(counts["new"] or counts["changed"] for counts in again.values())
    assert_holds_all_of(FORMAT_1 / "sqlite-export", tmp_path)


def test_renaming_the_table_of_audits_keeps_its_rows(store, load):
    load(points=[point(1)])
    before = ("store", "0004_earlier_changes")
    old = MigrationExecutor(connection).migrate([before]).apps.get_model("store", "Assessment")
    row = {"stamp": "s", "model": "m1", "score": 0.1, "threshold": 0.5, "doubt": 2.0}
    row |= {
        "point_id": Point.objects.values_list("pk", flat=True).get(),
        "better_case": 201,
        "trained_on": True,
    }
    old.objects.create(**row)
    assert "store_audit" not in connection.introspection.table_names()
    open_store()
    assert list(Audit.objects.values(*row)) == [row]


def test_the_migrations_match_the_tables(sqlite_store, capsys):
    call_command("makemigrations", "--dry-run")
    assert capsys.readouterr().out == "No changes detected\n"


def test_a_store_from_a_later_release_is_left_alone(store):
    MigrationRecorder(connection).record_applied("store", "9999_future")
    with pytest.raises(StoreError, match="later release"):
        open_store()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:hunter2@127.0.0.1/a", "must look like"),
        ("postgresql://me:hunter2/@127.0.0.1/a", "must look like"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/a", "cannot be used"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(smallprint, tmp_path, url, cause):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = url.format(port=closed.getsockname()[1])
        result = smallprint("export", tmp_path, SMALLPRINT_DATABASE_URL=url)
    assert (result.returncode, cause in result.stderr) == (1, True)
    assert "hunter2" not in result.stderr
