"""Read the rows of a CSV or JSON Lines file, each holding a policy's text or its address."""

import csv
import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from smallprint.errors import ScanError
from smallprint.fetching.sources import without_password
from smallprint.scanning.item import Item, identity
from smallprint.text.content import Content, RefusedError
from smallprint.text.decoding import decode

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".jsonl.gz")
TABLE_SUFFIXES = (".csv", ".tsv", ".csv.gz", *_JSON_SUFFIXES)
MAX_TABLE_BYTES = 250_000_000

_USUAL_NAMES = {
    "text": ("text", "policy text", "document text", "content", "body", "policy"),
    "url": ("url", "policy url", "link", "domain", "website"),
    "id": ("id", "document id", "doc id", "policy id"),
}
_HEADER_WITHIN_ROWS = 20
_FULL_EXCEL_CELL = 32_767

# A row's cells by their columns' names as they were written, or what is wrong with it.
Row = Mapping[str, object] | str


@dataclass(frozen=True)
class Columns:
    """The column names that the user gave. Naming one of `text` and `url` rules out the other."""

    text: str | None = None
    url: str | None = None
    id: str | None = None

    def names(self, role: str) -> tuple[str, ...]:
        if given := getattr(self, role):
            return (_normal(given),)
        return () if role != "id" and (self.text or self.url) else _USUAL_NAMES[role]

    def fit(self, header: Iterable[str]) -> bool:
        named = {_normal(name) for name in (self.text, self.url, self.id) if name}
        present = set(map(_normal, header))
        return named <= present and not present.isdisjoint(self.names("text") + self.names("url"))

    def find(self, row: Iterable[str], role: str) -> str | None:
        """Return the name, as it is written, of the row's column that has this role."""
        written = {_normal(name): name for name in reversed(list(row))}
        return next((written[name] for name in self.names(role) if name in written), None)


def read_table(path: Path, columns: Columns) -> list[Item]:
    text = _read(path)
    is_json = path.name.lower().endswith(_JSON_SUFFIXES)
    rows = list(_json_rows(text) if is_json else _csv_rows(text, columns, path))
    if not rows or (is_json and not any(isinstance(r, dict) and columns.fit(r) for _, r in rows)):
        raise ScanError(
            f"{path} has no rows under the columns asked for, which by default are `text` or "
            "`url`. Name yours with --text-column, --url-column or --id-column."
        )
    place, items = identity(path), []
    seen: Counter[str] = Counter()
    for number, (line, row) in enumerate(rows, 1):
        cells = {} if isinstance(row, str) else row
        names = [columns.find(cells, role) for role in ("id", "text", "url")]
        id, policy, address = (None if name is None else cells[name] for name in names)
        id = number if id is None else id.strip() if isinstance(id, str) else id
        seen[str(id)] += 1
        problem = row if isinstance(row, str) else _problem(policy, address, is_json)
        policy = policy if isinstance(policy, str) and policy.strip() else None
        address = address.strip() if isinstance(address, str) and not policy else None
        items.append(
            Item(
                source=without_password(address) if address else f"{path}:{line}",
                path=place,
                row=f"{id}#{seen[str(id)]}",
                id=id,
                text=policy,
                address=address,
                problem=problem,
                other_cells=_other_cells(cells, *names),
            )
        )
    return items


def _other_cells(
    cells: Mapping[str, object],
    id_column: str | None,
    text_column: str | None,
    url_column: str | None,
) -> dict[str, object]:
    """The text is left out for its size. The id is repeated only if it has a name of its own."""
    left_out = (text_column, id_column if _normal(id_column or "") == "id" else None)
    return {
        name: without_password(cell) if name == url_column and isinstance(cell, str) else cell
        for name, cell in cells.items()
        if name not in left_out
    }


def _problem(policy: object, address: object, is_json: bool) -> str | None:
    if not isinstance(policy, str | None) or not isinstance(address, str | None):
        return "The row's text and URL must be strings. Correct the row."
    if not is_json and policy and len(policy) == _FULL_EXCEL_CELL:
        return "A spreadsheet cut the text at 32,767 characters. Give its file or URL instead."
    return None


def _read(path: Path) -> str:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_TABLE_BYTES + 1)
        if len(data) > MAX_TABLE_BYTES:
            raise ScanError(f"{path} is over {MAX_TABLE_BYTES:,} bytes. Split it into parts.")
        return decode(Content(data=data, name=path.name))
    except RefusedError as error:
        raise ScanError(f"{path} cannot be read as text. Save it as CSV in UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise ScanError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from error


def _json_rows(text: str) -> Iterator[tuple[int, Row]]:
    for line, content in enumerate(io.StringIO(text, newline=None), 1):
        if content.strip():
            try:
                row = json.loads(content, strict=False, parse_constant=lambda _: None)
                yield line, dict(row.items())
            except (ValueError, AttributeError, RecursionError):
                yield line, "This line is not a JSON object. Put one whole object on each line."


def _csv_rows(text: str, columns: Columns, path: Path) -> Iterator[tuple[int, Row]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_BYTES))
    # A title line above the header can look like a header too, so take the widest candidate.
    headers = ((_header(text, delimiter, columns), delimiter) for delimiter in ",;\t|")
    wanted, delimiter = max(headers, key=lambda pair: sum(map(bool, pair[0])))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    header: list[str] = []
    line = 1
    for cells in rows:
        names = [_normal(cell) for cell in cells]
        if not header and names == wanted:
            header = _distinct_names(cells)
        elif header and any(names) and names != wanted:
            yield line, _cells_by_name(header, cells, delimiter)
        last, line = line, rows.line_num + 1
    if header:
        _require_closed_quotes(text, last, delimiter, path)


def _distinct_names(cells: list[str]) -> list[str]:
    """A column with no name, or with an earlier one's, is named after its place."""
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        name = cell.strip() or f"column_{place}"
        while name in names:
            name += f"_{place}"
        names[name] = None
    return list(names)


def _cells_by_name(header: list[str], cells: list[str], delimiter: str) -> Row:
    if any(cell.strip() for cell in cells[len(header) :]):
        return f"The row has more cells than the header. Put quotes round text with {delimiter!r}."
    return dict(zip(header, [*cells, *[""] * len(header)], strict=False))


def _require_closed_quotes(text: str, last_row: int, delimiter: str, path: Path) -> None:
    """Refuse a table with an unclosed quote.

    Such a quote swallows all later rows into its cell, so only the last row needs checking.
    """
    lines = islice(io.StringIO(text, newline=""), last_row - 1, None)
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        if "end of data" in str(error):
            raise ScanError(f"{path}, line {last_row}: a quote is never closed.") from error


def _header(text: str, delimiter: str, columns: Columns) -> list[str]:
    start = io.StringIO(text[:20_000], newline="")
    rows = islice(
        csv.reader(start, delimiter=delimiter, skipinitialspace=True), _HEADER_WITHIN_ROWS
    )
    fitting = filter(columns.fit, ([_normal(cell) for cell in row] for row in rows))
    return max(fitting, key=lambda names: sum(map(bool, names)) > 1, default=[])


def _normal(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name[:200]).strip(' "').lower()
