import gzip
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.errors import CorpusError
from smallprint.jobs.crawl.rows import read_rows, site_name
from smallprint.jobs.crawl.site_list import SiteList

RANKED = [("a.example", 1), ("b.example", 2)]


@pytest.fixture
def read(tmp_path):
    def read(data, limit=None):
        (path := tmp_path / "list").write_bytes(data.encode() if isinstance(data, str) else data)
        return [(site.name, site.rank) for site in SiteList(path, limit)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "1,a.example\n2,b.example",
        "b.example,2\r\na.example,1\r\n,\r\n",
        "Top sites, May 2026\n\nRank,Domain\n1,a.example\n2,b.example\n",
        "Top 100 from lists.example\n1 a.example\n2 b.example",
        "\uff11,a.example\n2.00E+00,b.example",
        "sep=;\nRang;Domäne\n1;A.Example\n2;www.b.example.\n",
        '"1","https://a.example/terms?x=1,2"\r"2","http://ann:pw@WWW.b.example:80"\r',
        "1,https://a.example/a;b\n2,b.example",
        "https://a.example/a;b,1\nb.example;2;Tea, coffee",
        "1\ta.example\n2\tb.example\n7\twww.a.example\n",
        "# Ours\n1. a.example  # the shop\n#2 b.example\n",
        "id|site|domain|rank\n9|Shop.com|a.example|1.0\n8|Bee|b.example|2.0",
        '"1,a.example"\n"2,b.example"',
        "1,a.example\nrank,domain\n2,b.example",
    ],
)
def test_lists_as_people_save_them(read, text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert read(text.encode(encoding)) == RANKED


def test_packed_lists(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "top.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("top-1m.csv", text := "1,a.example\r\n2,b.example\r\n")
    packed = gzip.compress(text.encode())
    assert read((tmp_path / "top.zip").read_bytes()) == read(packed) == RANKED
    with pytest.raises(CorpusError, match="cannot be unzipped"):
        read(packed[:-9])


def test_the_limit_takes_the_best_ranks_or_the_first_lines(read):
    assert read('"1,200",c.example\n2,b.example\n1,a.example', 2) == RANKED
    assert read("z.example\nz.example\nbücher.example\na.example", 2) == [
        ("z.example", None),
        ("xn--bcher-kva.example", None),
    ]


def test_a_site_whose_rank_cannot_be_read_is_kept_and_counted(tmp_path):
    (path := tmp_path / "list").write_text("#N/A,c.example\n#NOTE d.example\n1,a.example")
    sites = SiteList(path)
    assert ([site.name for site in sites], sites.unranked) == (["a.example", "c.example"], 1)


def test_bad_lines_are_counted_and_a_list_of_them_is_refused(read, tmp_path):
    (path := tmp_path / "list").write_text("1,a.example\n2,\nann@b.example\n3.5\n4,ftp://c.example")
    sites = SiteList(path)
    assert (len(sites), sites.bad_lines, sites.first_bad_line) == (1, 4, 2)
    for data in ("", "rank,domain\n"):
        with pytest.raises(CorpusError, match="names no site"):
            read(data)


@given(st.text('ab1.,;:"/@# \t\r\n\0=ü', max_size=60))
def test_any_text_gives_only_names_in_their_plain_form(text):
    assert all(site_name(row.site) == row.site for row in read_rows(text) if row.site)
