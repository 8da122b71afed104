"""A scan's output file, one JSON report a line, which is also what a scan resumes from."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from smallprint.analysis.scan import identity
from smallprint.errors import ScanError
from smallprint.files import replacing
from smallprint.report import Report
from smallprint.text.reading import read_file

_LINE_START = b'{"schema": '


@dataclass(frozen=True)
class ScanOptions:
    model: str
    all_cases: bool
    with_text: bool

    @property
    def flags(self) -> dict[str, bool]:
        return {"all": self.all_cases, "with_text": self.with_text}

    def line(self, report: Report) -> bytes:
        row = report.to_dict(with_text=self.with_text) | {"scan": self.flags}
        return json.dumps(row).encode() + b"\n"


@contextmanager
def resume(
    out: Path, files: Sequence[Path], options: ScanOptions
) -> Iterator[tuple[BinaryIO, dict[str, str]]]:
    """Yield the file to append to, and the status of each of `files` that it already covers."""
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    lock = out.with_name(f".{out.name}.lock")
    try:
        with FileLock(lock, timeout=0):
            done = _keep_current(out, files, options) if out.exists() else {}
            with out.open("ab") as file:
                yield file, done
    except Timeout as error:
        raise ScanError(
            f"Another scan is writing to {out}. Wait, or choose another --out."
        ) from error


def _keep_current(out: Path, files: Sequence[Path], options: ScanOptions) -> dict[str, str]:
    """Drop a line cut short by a crash, and the reports on those of `files` that have changed."""
    wanted = {identity(file): file for file in files}
    done = {}
    with replacing(out) as kept, out.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            cut_short = not line.endswith(b"\n") and _LINE_START.startswith(
                line[: len(_LINE_START)]
            )
            if not line.strip() or (cut_short and not line.endswith(b"}}")):
                continue
            document = _document(line, f"{out}, line {number},", options)
            key = identity(document["source"])
            if key in wanted:
                if not document["sha256"] or read_file(wanted[key]).sha256 != document["sha256"]:
                    continue
                done[key] = document["status"]
            kept.write(line.rstrip() + b"\n")
    return done


def _document(line: bytes, where: str, options: ScanOptions) -> dict[str, Any]:
    try:
        row = json.loads(line)
        made_with = (row["model"], row["scan"])
        document = {key: row["documents"][0][key] for key in ("source", "sha256", "status")}
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ScanError(
            f"{where} is not a scan's report, so the file was left alone. Choose another --out."
        ) from error
    if made_with != (options.model, options.flags):
        raise ScanError(
            f"{where} was made with other options or another model ({row['model']}, "
            f"{json.dumps(row['scan'])}). Repeat those to resume, or choose another --out."
        )
    return document
