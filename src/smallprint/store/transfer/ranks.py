"""Rank Services by a `rank,domain` list of popular sites, such as Tranco's."""

import csv
import io
import re
from contextlib import suppress
from pathlib import Path

from django.db import connection

from smallprint.errors import CorpusError
from smallprint.store.models import Service
from smallprint.store.review.grades import live_services
from smallprint.store.review.sites import domains_of
from smallprint.store.transfer.list_files import read_list
from smallprint.store.writing import writing

SUFFIXES = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".zip")
MAX_BYTES = 100_000_000
MAX_ROWS = 1_000_000
_RANK = re.compile(r"0*[1-9][0-9]{0,8}")
_DOMAIN = re.compile(r"(?![\d.]+\Z)[^\s/:,;@\"\0]{1,253}")
_SEPARATOR = re.compile(r"[,;\t]")


def import_ranks(path: Path) -> tuple[int, int]:
    """Replace every rank. Return the number of ranked Services and the number of all Services."""
    ranks = _parse(read_list(path, MAX_BYTES), path)
    with writing(), connection.cursor() as cursor:
        services, ranked = list(live_services().only("url")), []
        for service in services:
            own = (ranks.get(_plain(domain)) for domain in domains_of(service))
            if best := min(filter(None, own), default=None):
                ranked.append((best, service.pk))
        Service.objects.filter(rank__isnull=False).update(rank=None)
        # `bulk_update` would hold up curators for seconds while it built its query.
        cursor.executemany('UPDATE store_service SET "rank" = %s WHERE id = %s', ranked)
    return len(ranked), len(services)


def _parse(text: str, path: Path) -> dict[str, int]:
    separator = _SEPARATOR.search(text)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator[0] if separator else ",")
    ranks, count, has_header = dict[str, int](), 0, False
    try:
        for row in rows:
            rank, domain = (row[0].strip(), row[1].strip()) if len(row) > 1 else ("", "")
            if _RANK.fullmatch(rank) and _DOMAIN.fullmatch(domain):
                if (count := count + 1) > MAX_ROWS:
                    raise csv.Error(f"a list may have at most {MAX_ROWS:,} rows")
                domain, number = _plain(domain), int(rank.lstrip("0"))
                ranks[domain] = min(number, ranks.get(domain, number))
            elif not (count or has_header) and domain and not rank.isdigit() and "." not in domain:
                has_header = True
            elif "".join(row).strip():
                raise csv.Error("expected a rank from 1 up and a domain, such as 1,site.example")
    except csv.Error as error:
        raise CorpusError(f"{path}, line {rows.line_num}: {error}. No rank was changed.") from error
    if not ranks:
        raise CorpusError(f"{path} has no rank,domain rows. No rank was changed.")
    return ranks


def _plain(domain: str) -> str:
    if not domain.isascii():
        with suppress(UnicodeError):
            domain = domain.encode("idna").decode()
    return domain.lower().removeprefix("www.")
