"""Read the JSON Lines tables of a corpus folder, naming the file and line of any bad row."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from smallprint.errors import CorpusError

Row = dict[str, Any]
T = TypeVar("T")


def find_table(folder: Path, name: str) -> Path | None:
    paths = [path for end in (".jsonl", ".jsonl.gz") if (path := folder / (name + end)).is_file()]
    if len(paths) > 1:
        raise CorpusError(f"{folder} has both {name}.jsonl and {name}.jsonl.gz. Remove one.")
    return paths[0] if paths else None


def read_table(
    folder: Path, name: str, parse: Callable[[Row], T], *, required: bool = True
) -> list[T]:
    if path := find_table(folder, name):
        return list(read_rows(path, parse))
    if required:
        raise CorpusError(f"{folder} is not a corpus folder: it has no {name}.jsonl(.gz).")
    return []


def read_rows(path: Path, parse: Callable[[Row], T]) -> Iterator[T]:
    number = 0
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007 (the errors below name it)
                if line.strip():
                    yield parse(json.loads(line))
    except KeyError as error:
        raise CorpusError(f"{path}, line {number}: the key {error} is missing.") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise CorpusError(f"{path}, line {number}: not a valid row ({error}).") from error
    except (OSError, EOFError, zlib.error) as error:
        raise CorpusError(f"{path} cannot be read: {error}.") from error


def optional_int(row: Row, key: str) -> int | None:
    return None if row.get(key) is None else int(row[key])


def optional_text(row: Row, key: str) -> str:
    text = row.get(key) or ""
    if not isinstance(text, str):
        raise TypeError(f"{key} must be text")
    text.encode()  # JSON can spell half a surrogate pair, which is not text.
    return text
