"""Read the rows of a list of sites, whichever way its columns were saved."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import idna

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_LONGEST_LINE, _LONGEST_HOST = 10_000, 253
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_ADDRESS = re.compile(
    r"(?:https?://)?(?:[^\s/@]*:[^\s/@]*@)?(?:\*\.)?(?P<host>[^\s/:?#@]+?)\.?"
    r"(?::(?P<port>\d{1,5}))?(?:[/?#].*)?",
    re.IGNORECASE,
)
_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.)+[a-z][a-z0-9-]{1,62}|\d{1,3}(?:\.\d{1,3}){3}|localhost")
# Spreadsheets write 1,000, 1.0 and 1E+03, and people write 1. and #1.
_RANK = re.compile(
    r"#?(?:(\d{1,9}(?:\.0{0,2})?|\d(?:\.\d{1,15})?[eE]\+?0?[0-8])|(\d{1,3}(?:[,.' ]\d{3}){1,2}))",
    re.ASCII,
)
# Neither a rank such as #1 nor a spreadsheet's #N/A begins a comment.
_COMMENT = re.compile(r"#(?!\d|[A-Z/0]+[!?]?[,;\t])")
_SITE_HEADINGS = [
    re.compile(words, re.IGNORECASE) for words in ("domain|host", r"site|url|origin|address")
]
_RANK_HEADING = re.compile(r"rank|rang|position|^(?:#|no\.?|nr\.?|pos\.?)$", re.IGNORECASE)
_LONGEST_HEADING = 30


@dataclass(frozen=True, slots=True)
class Row:
    """`site` is None for a line that names none."""

    line: int
    site: str | None
    rank: int | None = None


@dataclass(frozen=True)
class _Columns:
    """Where a heading puts the site and the rank."""

    site: int
    rank: int | None


def read_rows(text: str) -> Iterator[Row]:
    """Lines above the first site are titles and headings. Blank lines and comments are left out."""
    separator, columns, has_begun = None, None, False
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = unicodedata.normalize("NFKC", match[1][:_LONGEST_LINE]).strip(" \ufeff")
        if not has_begun and (declared := _SEPARATOR_LINE.fullmatch(line)):
            separator = declared[1]
            continue
        if not line.strip(',;|\t"') or _COMMENT.match(line):
            continue
        splits = _splits(line.partition(" #")[0], separator)
        # A URL or a note can hold other separators, so the split that finds the most is right.
        found = (_site_and_rank(cells, columns) for cells in splits)
        site, rank = max(found, key=lambda pair: (bool(pair[0]), bool(pair[1])))
        if site or has_begun or rank:
            has_begun = True
            yield Row(number, site, rank)
        else:
            columns = _columns_in(splits[0])


def site_name(typed: str) -> str | None:
    """Return a domain's or URL's host in ASCII, without "www.", and with any unusual port."""
    if not (address := _ADDRESS.fullmatch(typed)):
        return None
    host, port = address["host"].lower(), int(address["port"] or 80)
    if not host.isascii():
        try:
            host = idna.encode(host, uts46=True).decode()
        except ValueError:
            return None
    if host.count(".") > 1:
        host = host.removeprefix("www.")
    if len(host) > _LONGEST_HOST or not _HOST.fullmatch(host) or not 0 < port < 2**16:
        return None
    return host if port in (80, 443) else f"{host}:{port}"


def _splits(line: str, separator: str | None) -> list[list[str]]:
    """Return the line's cells, by each separator that it may have."""
    # A spreadsheet that did not split the row saves it as one quoted cell.
    if _QUOTED.fullmatch(line):
        line, separator = line[1:-1], None
    unquoted = _QUOTED.sub("", line)
    marks = separator or [mark for mark in "\t;,|" if mark in unquoted]
    # A title's words can hold a number or a domain too, but seldom begin with one.
    if not marks and not (_rank(first := line.partition(" ")[0].strip('"')) or site_name(first)):
        return [[line]]
    return [[cell.strip() for cell in _cells(line, mark)] for mark in marks or " "]


def _cells(line: str, separator: str) -> list[str]:
    if '"' not in line or separator == '"':
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=separator != " "))


def _site_and_rank(cells: list[str], columns: _Columns | None) -> tuple[str | None, int | None]:
    sites = ranks = cells
    if columns:
        # A "Site" column may have names, with the domains in another.
        sites = [*cells[columns.site : columns.site + 1], *cells]
        ranks = [] if columns.rank is None else cells[columns.rank : columns.rank + 1]
    site = next(filter(None, (site_name(cell) for cell in sites if not cell.isdigit())), None)
    return site, next(filter(None, map(_rank, ranks)), None)


def _rank(cell: str) -> int | None:
    match = _RANK.fullmatch(cell)
    return round(float(match[1] or re.sub(r"\D", "", match[2]))) if match else None


def _columns_in(cells: list[str]) -> _Columns | None:
    """Without a heading for both the site and the rank, each row is read by its own look."""

    def first(heading: re.Pattern[str]) -> int | None:
        short = ((n, cell) for n, cell in enumerate(cells) if len(cell) <= _LONGEST_HEADING)
        return next((n for n, cell in short if heading.search(cell)), None)

    site = next((n for n in map(first, _SITE_HEADINGS) if n is not None), None)
    rank = first(_RANK_HEADING)
    return None if site is None or rank is None or site == rank else _Columns(site, rank)
