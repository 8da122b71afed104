import gzip
import zipfile

import pytest
from sample_corpus import service

from smallprint.errors import CorpusError
from smallprint.store.models import DailyCount, Service
from smallprint.store.transfer import ranks
from smallprint.store.transfer.ranks import import_ranks

DOMAINS = ("b.example, WWW.A.example", "blog.a.example", "bücher.example", None)


@pytest.fixture
def path(load, tmp_path):
    load(services=[service(id, url=url) for id, url in enumerate(DOMAINS, 1)])
    return tmp_path / "ranks.csv"


def stored():
    return list(Service.objects.order_by("public_id").values_list("rank", flat=True))


def test_a_service_gets_the_best_rank_of_its_own_domains(store, path):
    path.write_text("7,b.example\n3,a.example\n9,www.a.example\n12,xn--bcher-kva.example\n")
    assert import_ranks(path) == (2, 4)
    assert stored() == [3, None, 12, None]
    path.write_text("5,Blog.A.example")
    assert import_ranks(path) == (1, 4)
    assert stored() == [None, 5, None, None]


def test_lists_as_spreadsheets_save_them(sqlite_store, path):
    for rank, (text, encoding) in enumerate(
        [
            ("rank,domain\r\n{},a.example\r\n,\r\n", "utf-8-sig"),
            ("{};a.example;\r\n", "utf-8-sig"),
            ("Rank\tDomain\r\n{}\ta.example\r\n", "utf-16"),
            ('\n"Rang";"Domäne"\r"{}";" a.example"\r', "cp1252"),
        ],
        1,
    ):
        path.write_bytes(text.format(rank).encode(encoding))
        import_ranks(path)
        assert stored() == [rank, None, None, None]


def test_a_bad_list_changes_nothing(sqlite_store, path, monkeypatch):
    monkeypatch.setattr(ranks, "MAX_ROWS", 2)
    path.write_text("4,a.example")
    import_ranks(path)
    rows = ("0,c.example", "x,c.example", "9999999999,c.example", "2", "2,", "2,2", "rank,domain")
    for data, message in [
        *((f"1,a.example\n\n{row}".encode(), "line 3: expected") for row in rows),
        (b"x,a.example\n2,b.example", "line 1: expected"),
        (b"1,a.example\n" * 3, "line 3: .* at most 2 rows"),
        (b"rank,domain\n", "no rank,domain rows"),
        (b"", "no rank,domain rows"),
        (bytes(range(256)), "not readable text"),
    ]:
        path.write_bytes(data)
        with pytest.raises(CorpusError, match=message):
            import_ranks(path)
    assert stored() == [4, None, None, None]


def test_a_zip_is_read_within_limits(sqlite_store, path, smallprint, monkeypatch):
    path = path.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("top-1m.csv", "8,a.example\r\n" * 100)
    assert smallprint("import", path).stderr == "Services with a rank: 1 of 4.\n"
    assert stored() == [8, None, None, None]
    assert DailyCount.objects.get().services == 4
    monkeypatch.setattr(ranks, "MAX_BYTES", 1_000)
    with pytest.raises(CorpusError, match="more than 1,000 bytes"):
        import_ranks(path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("other.csv", "")
    with pytest.raises(CorpusError, match="exactly one"):
        import_ranks(path)
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(CorpusError, match="cannot be unzipped"):
        import_ranks(path)


def test_a_gzipped_list_is_not_taken_for_a_dump(sqlite_store, path, smallprint):
    path = path.with_suffix(".csv.gz")
    path.write_bytes(gzip.compress(b"8,a.example\n"))
    assert smallprint("import", path).stderr == "Services with a rank: 1 of 4.\n"
