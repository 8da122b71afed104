"""A scan's output file, one JSON report a line, which is also what a scan resumes from."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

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
        scan = {"path": identity(report.documents[0].source), "options": self.flags}
        row = report.to_dict(with_text=self.with_text) | {"scan": scan}
        return json.dumps(row).encode() + b"\n"


@dataclass(frozen=True)
class _Earlier:
    path: str
    source: str
    sha256: str | None
    status: str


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
    by_source = {str(file): identity(file) for file in files}
    wanted = set(by_source.values())
    done = {}
    with replacing(out) as kept, out.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip() or _is_cut_short(line):
                continue
            earlier = _parse(line, f"{out}, line {number},", options)
            same_file = earlier.path in wanted
            # The same name and text in another place is a folder that has been moved.
            if path := earlier.path if same_file else by_source.get(earlier.source):
                now = read_file(path).sha256 if earlier.sha256 else None
                if earlier.sha256 and (now == earlier.sha256 or (same_file and now is None)):
                    done[path] = earlier.status
                elif same_file:
                    continue
            kept.write(line.rstrip() + b"\n")
    return done


def _is_cut_short(line: bytes) -> bool:
    if line.endswith(b"\n") or not _LINE_START.startswith(line[: len(_LINE_START)]):
        return False
    try:
        json.loads(line)
    except ValueError:
        return True
    return False


def _parse(line: bytes, where: str, options: ScanOptions) -> _Earlier:
    try:
        row = json.loads(line)
        model, flags, document = row["model"], row["scan"]["options"], row["documents"][0]
        path, source = str(row["scan"]["path"]), str(document["source"])
        earlier = _Earlier(path, source, document["sha256"], document["status"])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ScanError(
            f"{where} is not a scan's report, so the file was left alone. Choose another --out."
        ) from error
    if (model, flags) != (options.model, options.flags):
        raise ScanError(
            f"{where} was made with other options or another model ({model}, "
            f"{json.dumps(flags)}). Repeat those to resume, or choose another --out."
        )
    return earlier
