"""Read the JSON Lines tables of a corpus folder, naming the file and line of any bad row."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from smallprint.errors import CorpusError

FORMAT, MANIFEST = 1, "manifest.json"
MAX_LINE_BYTES = 100_000_000

JsonRow = dict[str, Any]
T = TypeVar("T")


def find_table(folder: Path, name: str) -> Path | None:
    paths = [path for end in (".jsonl", ".jsonl.gz") if (path := folder / (name + end)).is_file()]
    if len(paths) > 1:
        raise CorpusError(f"{folder} has both {name}.jsonl and {name}.jsonl.gz. Remove one.")
    return paths[0] if paths else None


def read_table(
    folder: Path, name: str, parse: Callable[[JsonRow], T], *, required: bool = True
) -> list[T]:
    if path := find_table(folder, name):
        return list(read_rows(path, parse))
    if required:
        raise CorpusError(f"{folder} is not a corpus folder: it has no {name}.jsonl(.gz).")
    return []


def read_rows(path: Path, parse: Callable[[JsonRow], T]) -> Iterator[T]:
    for number, row in numbered_rows(path):
        try:
            yield parse(row)
        except KeyError as error:
            raise CorpusError(f"{path}, line {number}: the key {error} is missing.") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise CorpusError(f"{path}, line {number}: not a valid row ({error}).") from error


def numbered_rows(path: Path) -> Iterator[tuple[int, JsonRow]]:
    number = 0
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            while line := lines.readline(MAX_LINE_BYTES + 1):
                number += 1
                if len(line) > MAX_LINE_BYTES:
                    raise ValueError(f"it is over {MAX_LINE_BYTES:,} bytes")
                if line.strip():
                    if not isinstance(row := json.loads(line), dict):
                        raise ValueError("it must be a JSON object")
                    yield number, row
    except (ValueError, RecursionError) as error:
        raise CorpusError(f"{path}, line {number}: not a valid row ({error}).") from error
    except (OSError, EOFError, zlib.error) as error:
        raise CorpusError(f"{path} cannot be read after line {number}: {error}.") from error


def require_known_format(folder: Path) -> None:
    """Refuse an export in a newer format. Corpus folders that are not exports need no manifest."""
    try:
        later = json.loads((folder / MANIFEST).read_bytes())["format"] > FORMAT
    except (OSError, ValueError, LookupError, TypeError):
        return
    if later:
        raise CorpusError(f"A later release of Smallprint wrote {folder}. Upgrade to read it.")


def optional_int(row: JsonRow, key: str) -> int | None:
    return None if row.get(key) is None else int(row[key])


def optional_text(row: JsonRow, key: str) -> str:
    text = row.get(key) or ""
    if not isinstance(text, str):
        raise TypeError(f"{key} must be text")
    text.encode()  # This rejects half a surrogate pair, which JSON allows.
    return text
