import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.errors import ScanError
from smallprint.files import write_spreadsheet
from smallprint.scanning.tables import Columns, read_table

TEXT = 'We don’t sell, rent; or “trade” it.\nSee "Data".'
QUOTED = '"' + TEXT.replace('"', '""') + '"'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(content, name="a.csv", encoding="utf-8", **columns):
        data = content.encode(encoding)
        (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return read_table(folder / name, Columns(**columns))

    return read


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (f"id,text\n007,{QUOTED}", "utf-8"),
        (f"ID , Text \r\n007, {QUOTED}\r\n,\r\n\r\n", "utf-8-sig"),
        (f"sep=;\r\nid;text;\r\n007;{QUOTED};\r\n", "cp1252"),
        (f"id\tnote\ttext\r007\ta,b\t{QUOTED}\r", "utf-16"),
        (f"Policies, March\n,,\n,Policy text,Document_ID\n,{QUOTED},007\n", "utf-8"),
        (f",id,kind,text\n0,007,policy,{QUOTED}\n", "utf-8"),
        (f"Text\n\nid,text\nid,text\n007,{QUOTED}\n", "utf-8"),
    ],
)
def test_as_spreadsheets_save_it(read, content, encoding):
    assert [(item.id, item.text) for item in read(content, encoding=encoding)] == [("007", TEXT)]


@given(
    st.lists(st.text('ab ,;\t"\n', min_size=1).map(lambda text: "x" + text), min_size=1),
    st.sampled_from(",;\t"),
)
def test_whatever_was_written_is_read(read, texts, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    assert [item.text for item in read(file.getvalue())] == texts


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
def test_json_lines_keep_their_ids_and_bad_ones_are_failures(read, name):
    lines = [
        '{"id": 7, "text": "A\u2028b", "url": "https://a.example"}',
        '{"id": 7, "text": null, "url": " https://me:pw@b.example/x"}',
        *("", "{oops", "[1]", '{"text": 5}'),
    ]
    items = read("\r\n".join(lines), name, "utf-8-sig")
    assert [(item.id, item.text) for item in items[:2]] == [(7, "A\u2028b"), (7, None)]
    assert items[1].source == "https://b.example/x"
    assert [item.source[-2:] for item in items if item.problem] == [":4", ":5", ":6"]
    assert len({item.key for item in items}) == 5


def test_named_columns(read):
    (item,) = read("Key,text,Page\nk,A,a.example", url="page", id="Key")
    assert (item.id, item.text, item.address) == ("k", None, "a.example")


def test_rows_that_lost_text_are_failures(read):
    items = read(f"id,text\n1,We sell, or not\n2,{'a' * 32_767}\n3,{'a' * 200_000}")
    assert "more cells" in items[0].problem
    assert "32,767" in items[1].problem
    assert len(items[2].text) == 200_000


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("name,terms\na,b", {}, "--text-column"),
        ("id,text\n1,a", {"id": "key"}, "--id-column"),
        ("", {}, "no rows"),
        ('id,text\n1,a\n2,"b\n3,c\n', {}, "line 3: a quote is never closed"),
    ],
)
def test_tables_that_cannot_be_read(read, content, columns, cause):
    with pytest.raises(ScanError, match=cause):
        read(content, **columns)


def test_no_cell_can_run_as_a_formula(tmp_path):
    write_spreadsheet(tmp_path / "a.csv", ["a"], [["=1", " @x", "-2+3", "a;=1", "é-1", -2, None]])
    expected = "\ufeffa\r\n'=1,' @x,'-2+3,a;'=1,é-1,-2,\r\n"
    assert (tmp_path / "a.csv").read_bytes().decode() == expected
