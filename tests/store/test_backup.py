import gzip
import hashlib
import json
import shutil
import threading
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_corpus import point

from smallprint.errors import BackupError
from smallprint.report import Fact
from smallprint.store.backup import saving
from smallprint.store.backup.file import Contents, Table, open_backup, write_backup
from smallprint.store.backup.restoring import restore
from smallprint.store.backup.saving import back_up
from smallprint.store.facts import save_facts
from smallprint.store.models import Document, Examination, Point, Record, ReviewRules, Service
from smallprint.store.review import decisions
from smallprint.store.review.statistics import note_today
from smallprint.web.models import token_owner

# It has a row in every table of the store. Never change it.
FORMAT_1 = Path(__file__).parent / "format-1" / "backup.jsonl.gz"
ODD = "Ünï\0\uffff0'; -- \\N\t\\.\r\n\u2028😀%s"
SPAN = {"document": 0, "start": 0, "end": len(ODD), "quote": ODD}


def everything():
    return {
        model._meta.db_table: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
    }


def tables_and_rows(path):
    header, *rows, _ = gzip.decompress(path.read_bytes()).splitlines()
    return json.loads(header)["tables"], list(map(json.loads, rows))


def resealed(path, old, new):
    """Edit a backup, and give it the checksum of its new content."""
    *lines, _ = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    body = b"".join(lines)
    assert old in body
    body = body.replace(old, new, 1)
    path.write_bytes(body + b'{"sha256":"%s"}\n' % hashlib.sha256(body).hexdigest().encode())


def test_nothing_is_lost_on_the_way_to_postgresql_and_back(new_store, smallprint, tmp_path):
    def restore_in_a_new_home(home):
        said = smallprint("restore", FORMAT_1).stderr
        assert "Restored 1 service, 2 documents, 3 Points, 2 accounts, " in said

    first, second, third = (tmp_path / name for name in ("first", "second", "third"))
    new_store("sqlite", restore_in_a_new_home)
    deleted_id = new_record().pk
    Record.objects.filter(pk=deleted_id).delete()
    save_facts(Examination.objects.get().version_id, [Fact(kind="recipient", value=ODD, **SPAN)])
    original = everything()
    assert smallprint("backup", first).returncode == 0
    assert first.stat().st_mode & 0o777 == 0o600

    for kind, source, copy in (("postgresql", first, second), ("sqlite", second, third)):
        new_store(kind)
        restore(source)
        assert everything() == original
        back_up(copy)
        assert tables_and_rows(copy) == tables_and_rows(first)
        assert new_record().pk == deleted_id + 1
        assert_holds_the_first_format()


def new_record():
    return Record.objects.create(examination=Examination.objects.get(), case_id=1)


def assert_holds_the_first_format():
    service, document = Service.objects.get(), Document.objects.get(public_id=1)
    assert (service.name, service.rank) == (ODD + "x" * 300, 7)
    assert service.created_at == datetime(2026, 1, 2, 3, 4, 5, 670_001, UTC)
    assert (document.path, document.text_changes.count()) == ("/srv/acme/terms.pdf", 1)
    assert bytes(document.current.original) == bytes(range(256))
    assert Point.objects.get(public_id=1).ml_score == 0.1 + 0.2
    assert User.objects.get(username="first").check_password("an invented password")
    assert token_owner("an invented token").username == "first"

    assert ReviewRules.current().bad == 2
    for curator, status in (("first", "pending"), ("second", "approved")):
        decisions.approve(1, curator)
        assert Point.objects.get(public_id=1).status == status


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(store, load, monkeypatch, tmp_path):
    def decide():
        decisions.approve(1, "curator")
        connection.close()

    def read_rows_after_a_decision(model):
        if model._meta.db_table == "store_point":
            (curator := threading.Thread(target=decide)).start()
            curator.join()
        return read_rows(model)

    load(points=[point(1, "pending")])
    back_up(tmp_path / "quiet")
    read_rows = saving.read_rows
    monkeypatch.setattr(saving, "read_rows", read_rows_after_a_decision)
    back_up(tmp_path / "busy")
    assert Point.objects.get().status == "approved"
    assert tables_and_rows(tmp_path / "busy") == tables_and_rows(tmp_path / "quiet")


def test_backup_replaces_only_a_backup_and_only_with_a_whole_one(
    sqlite_store, load, monkeypatch, tmp_path
):
    earlier = Path(shutil.copy(FORMAT_1, tmp_path))
    with pytest.raises(BackupError, match="is empty, so the backup"):
        back_up(earlier)
    load()
    for other in (sqlite_store / "smallprint.sqlite3", tmp_path):
        with pytest.raises(BackupError, match="something other than a backup"):
            back_up(other)
    with monkeypatch.context() as patch:
        patch.setattr(saving, "read_rows", lambda model: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            back_up(earlier)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [FORMAT_1.read_bytes()]
    assert back_up(earlier)["store_service"] == 1
    assert earlier.read_bytes() != FORMAT_1.read_bytes()


def test_a_store_with_data_is_left_alone(sqlite_store):
    User.objects.create(username="curator")
    before = everything()
    with pytest.raises(BackupError, match=r"smallprint\.sqlite3\) already has data, in auth_user"):
        restore(FORMAT_1)
    assert everything() == before


def test_a_row_that_the_database_refuses_undoes_the_restore(store, load, new_store, tmp_path):
    load()
    back_up(file := tmp_path / "backup")
    resealed(file, b',42,"Disputes"', b',43,"Disputes"')
    new_store(store)
    # A server that was started on the empty store has taken the day's count.
    note_today()
    before = everything()
    with pytest.raises(BackupError, match=r"does not accept.*store_topic.*Nothing was restored"):
        restore(file)
    assert everything() == before


def test_a_damaged_or_foreign_file_is_refused_by_name(sqlite_store, tmp_path):
    whole, file, before = FORMAT_1.read_bytes(), tmp_path / "copy", everything()
    text, middle = gzip.decompress(whole), len(whole) * 3 // 4
    for content, cause in (
        (b"", "is not a backup"),
        ((FORMAT_1.parent / "sqlite.db.gz").read_bytes(), "is not a backup"),
        (whole[:middle], "is damaged"),
        (whole[:-1], "is damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "is damaged"),
        (whole + whole, "is damaged"),
        (gzip.compress(text.replace(b"first", b"third")), "is damaged"),
        (text[: text.rindex(b"{")], "is damaged"),
        (text.replace(b'"format":1', b'"format":2'), "Upgrade to it"),
    ):
        file.write_bytes(content)
        with pytest.raises(BackupError, match=f"{file}.* {cause}"):
            restore(file)
    for old, new, cause in (
        (b'["web",', b'["store","9999_future"],["web",', "A later release"),
        (b'"quote_text"', b'"quote"', "tables are not those of its migrations"),
    ):
        file.write_bytes(whole)
        resealed(file, old, new)
        with pytest.raises(BackupError, match=cause):
            restore(file)
    assert everything() == before


@settings(max_examples=15)
@given(st.lists(st.lists(st.none() | st.text() | st.integers() | st.floats(allow_nan=False))))
def test_any_rows_come_back_from_the_file(tmp_path_factory, rows):
    file, table = tmp_path_factory.getbasetemp() / "rows", Table("any", [], len(rows), None)
    write_backup(file, Contents([], [table]), rows)
    with open_backup(file) as backup:
        assert list(backup.rows(table)) == rows
