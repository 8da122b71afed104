import gzip
import logging
import os
import subprocess
from pathlib import Path

import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st
from servers import program

from smallprint.errors import CorpusError
from smallprint.store.models import Document, Point, Service
from smallprint.store.transfer.folder import import_tables
from smallprint.tosdr.dumps import open_dump

AWKWARD = "Tab\there\r\n\\.\n\\N \\ \b\f\v 🦊\u2028\x85 end"
ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", "\v": "\\v"})


def block(table, columns, *rows):
    return "\n".join([f"COPY public.{table} ({columns}) FROM stdin;", *rows, "\\.\n"])


BLOCKS = {
    "points": block(
        "points",
        '"quoteText", id, status, case_id, document_id, "quoteStart", model_version, user_id',
        "sell\t5\tapproved\t900\t71\t3\tv2\t8",
        "\\N\t6\tpending\t235\t71\t\\N\t\\N\t8",
        "\\N\t7\tpending\t900\t72\t\\N\t\\N\t8",
    ),
    "users": block("users", "id, email", "8\tsomeone@acme.example", "a row that is never read"),
    "documents": block("documents", "id, service_id, text", "71\t9\tWe\\tsell", "72\t502\t\\N"),
    "services": block("services", "id, name", "9\tAcme", "502\tNone"),
    "cases": block("cases", "id, topic_id", "900\t4", "235\t53"),
    "topics": block("topics", "id", "4", "53"),
    "docbot_records": block("docbot_records", "id", "1"),
}
DUMP = "SET client_encoding = 'UTF8';\n" + "".join(BLOCKS.values())


def load(path):
    with open_dump(path) as rows_of:
        return import_tables(rows_of)


def cells(path, table):
    with open_dump(path) as rows_of:
        return [row.cells for row in rows_of(table)]


@pytest.mark.parametrize(
    "files",
    [
        {"all.sql": DUMP.encode()},
        {"all.sql.gz": gzip.compress(DUMP.encode())},
        {
            f"{name}.sql": sql.replace("\n", "\r\n").encode("utf-8-sig")
            for name, sql in BLOCKS.items()
        },
    ],
    ids=["plain", "gzipped", "per table, from Windows"],
)
def test_a_dump_imports_without_its_placeholders(sqlite_store, tmp_path, files, caplog):
    caplog.set_level(logging.INFO)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    outcomes = load(tmp_path if len(files) > 1 else tmp_path / name)
    assert [counts["new"] for counts in outcomes.values()] == [1] * 5
    point = Point.objects.get()
    assert (point.public_id, point.start, point.docbot_version, point.extra) == (5, 3, "v2", "")
    assert Document.objects.get().current.text == "We\tsell"
    assert "Passed over docbot_records" in caplog.text


def test_some_tables_merge_into_a_store_that_has_the_others(sqlite_store, tmp_path, smallprint):
    (path := tmp_path / "dump.sql").write_text(DUMP)
    load(path)
    path.write_text(block("points", "id, status, document_id", "5\tdeclined\t71"))
    assert "Points: 1 changed." in smallprint("import", path).stderr
    assert Point.objects.values_list("status", "quote_text").get() == ("declined", "sell")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\nCOPY topics (id) FROM stdin;\n4\n", "line 2: the file ends inside the rows of topics"),
        (b"COPY topics (id) FROM stdin;\n4\n5\t6\n\\.\n", "line 3: the row has 2 fields"),
        (b"COPY topics (id) FROM stdin;\n\xff\n\\.\n", "line 2: the row is not UTF-8"),
        (b"COPY points (id) FROM stdin;\nfour\n\\.\n", "line 2: id is not valid"),
        (b"COPY topics (id) FROM stdin WITH CSV;\n\\.\n", "line 1: COPY must name columns"),
        (b"--\nINSERT INTO public.points VALUES (1);\n", "line 2: INSERT statements"),
    ],
)
def test_a_bad_dump_names_its_line_and_imports_nothing(sqlite_store, tmp_path, content, message):
    (tmp_path / "good.sql").write_text(BLOCKS["services"])
    (tmp_path / "bad.sql").write_bytes(content)
    with pytest.raises(CorpusError, match=f"bad.sql, {message}"):
        load(tmp_path)
    assert not Service.objects.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BLOCKS["users"].encode(), "has no rows of topics"),
        (gzip.compress(DUMP.encode())[:-20], "is damaged"),
        (b"PGDMP\x01", "Install PostgreSQL's client programs"),
    ],
    ids=["other tables", "cut short", "archive"],
)
def test_an_unreadable_file_is_explained(tmp_path, monkeypatch, content, message):
    monkeypatch.setenv("PATH", "")
    (path := tmp_path / "dump").write_bytes(content)
    with pytest.raises(CorpusError, match=message):
        cells(path, "topics")


@given(
    titles=st.lists(st.none() | st.text() | st.text("\\N.\t\n\rx17"), max_size=4),
    spell=st.sampled_from(
        [
            lambda title: title.translate(ESCAPES),
            lambda title: "".join(f"\\{byte:o}" for byte in title.encode()),
            lambda title: "".join(f"\\x{byte:x}" for byte in title.encode()),
        ]
    ),
)
def test_any_text_survives_any_spelling(tmp_path_factory, titles, spell):
    path = tmp_path_factory.getbasetemp() / "spellings.sql"
    rows = ("\\N" if title is None else spell(title) for title in titles)
    path.write_bytes(block("topics", "title", *rows).encode())
    assert cells(path, "topics") == [{"title": title} for title in titles]


def test_every_format_of_the_real_pg_dump_is_read(postgres, tmp_path, monkeypatch):
    pg_dump = program("pg_dump")
    monkeypatch.setenv("PATH", str(Path(pg_dump).parent), prepend=os.pathsep)
    with psycopg.connect(url := postgres()) as database:
        for table in ("points", "users"):
            database.execute(f'CREATE TABLE {table} (id bigint, "quoteText" text)')
            database.execute(f"INSERT INTO {table} VALUES (1, %s), (2, NULL)", [AWKWARD])
        database.execute("CREATE SCHEMA audit; CREATE TABLE audit.points AS SELECT 3 AS id")
    for format in ("plain", "custom", "directory", "tar"):
        subprocess.run([pg_dump, "-F", format, "-f", tmp_path / format, url], check=True)
    archive = (tmp_path / "custom").read_bytes()
    (tmp_path / "custom.gz").write_bytes(gzip.compress(archive))
    for path in tmp_path.iterdir():
        assert cells(path, "points") == [
            {"id": "1", "quote_text": AWKWARD},
            {"id": "2", "quote_text": None},
        ]
    (tmp_path / "custom").write_bytes(archive[:200])
    with pytest.raises(CorpusError, match=r"cannot be read \(pg_restore"):
        cells(tmp_path / "custom", "points")
