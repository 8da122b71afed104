"""A scan's output file, one JSON report a line, which is also what a scan resumes from."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from smallprint.analysis.questions import METHOD_VERSION
from smallprint.analysis.questions.question import Question
from smallprint.errors import ScanError
from smallprint.files import replacing
from smallprint.model.folder import Model
from smallprint.scanning.item import Item, Key
from smallprint.scanning.matrix import Outcome, outcome
from smallprint.scanning.rows import RowTable
from smallprint.scanning.run import Scanned
from smallprint.text.language import ENGLISH

_LINE_START = b'{"schema": '


@dataclass(frozen=True)
class ScanOptions:
    models: Mapping[str, Model]
    all_cases: bool
    with_text: bool
    cases: Sequence[int] = ()
    questions: Sequence[Question] | None = None

    @cached_property
    def flags(self) -> dict[str, object]:
        chosen = {"cases": sorted(set(self.cases))} if self.cases else {}
        asked = {"questions": _digest(self.questions)} if self.questions else {}
        return {"all": self.all_cases, "with_text": self.with_text, **chosen, **asked}

    def has_model_of(self, document: Mapping[str, Any], report_model: str) -> bool:
        """Earlier releases read only English, and named the model only in the report."""
        language = document.get("language") or ENGLISH
        version = self.models[language].version if language in self.models else None
        return version == (document.get("model") or report_model)

    def can_now_read(self, document: Mapping[str, Any]) -> bool:
        """Whether a document that was not read for want of a model should be tried again."""
        wanting = document["status"] in ("unsupported_language", "model_unavailable")
        return wanting and document.get("language") in self.models

    def line(self, scanned: Scanned) -> dict[str, Any]:
        item = scanned.item
        scan = {"path": item.path, "row": item.row, "input": scanned.fingerprint}
        report = scanned.report.to_dict(with_text=self.with_text)
        return report | {"id": item.id, "scan": scan | {"options": self.flags}}


def _digest(questions: Sequence[Question]) -> str:
    """It follows what the Questions say, and not their file's name, layout or comments."""
    content = json.dumps([METHOD_VERSION, *map(astuple, questions)])
    return hashlib.sha256(content.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class _Earlier:
    key: Key
    source: str
    fingerprint: str | None
    final: bool
    outcome: Outcome
    report: dict[str, Any]


@contextmanager
def resume(
    out: Path, items: Sequence[Item], options: ScanOptions, rows: RowTable | None = None
) -> Iterator[tuple[BinaryIO, dict[Key, Outcome]]]:
    """Yield the file to append to, and the outcome of each of `items` that it already covers.

    Their reports are added to `rows`.
    """
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    lock = out.with_name(f".{out.name}.lock")
    try:
        with FileLock(lock, timeout=0):
            done = _keep_current(out, items, options, rows) if out.exists() else {}
            with out.open("ab") as file:
                yield file, done
    except Timeout as error:
        raise ScanError(
            f"Another scan is writing to {out}. Wait, or choose another --out."
        ) from error


def _keep_current(
    out: Path, items: Sequence[Item], options: ScanOptions, rows: RowTable | None
) -> dict[Key, Outcome]:
    """Drop a line cut short by a crash, and the reports on those of `items` that have changed."""
    by_key = {item.key: item for item in items}
    by_source = {(item.source, item.row): item for item in items}
    done = {}
    with replacing(out) as kept, out.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip() or _is_cut_short(line):
                continue
            earlier = _parse(line, f"{out}, line {number},", options)
            same_place = earlier.key in by_key
            # If the name and content match but the location differs, the folder has been moved.
            if item := by_key.get(earlier.key) or by_source.get((earlier.source, earlier.key[1])):
                now = item.fingerprint()
                unchanged = same_place if now is None else now == earlier.fingerprint
                current = earlier.final and unchanged
                # A report from a release without Facts would leave gaps in the rows.
                if current and (not rows or "facts" in earlier.report):
                    done[item.key] = earlier.outcome
                    if rows:
                        rows.add(item, earlier.report)
                elif same_place or current:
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
        model, scan, documents = row["model"], row["scan"], row["documents"]
        flags = dict(scan["options"])
        read = [each for each in documents if each["status"] == "ok"]
        earlier = _Earlier(
            key=(str(scan["path"]), scan.get("row") and str(scan["row"])),
            source=str(documents[0]["source"]),
            fingerprint=scan.get("input"),
            final=all(each["sha256"] and not options.can_now_read(each) for each in documents),
            outcome=outcome(row),
            report=row,
        )
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ScanError(
            f"{where} is not a scan's report, so the file was left alone. Choose another --out."
        ) from error
    if flags.get("questions") != options.flags.get("questions"):
        raise ScanError(
            f"{where} does not answer the same Questions. Give --questions as it was then to "
            "resume, or choose another --out."
        )
    # A report in which nothing was read names the English model.
    same_models = all(options.has_model_of(each, model) for each in read or [{}])
    if not same_models or flags != options.flags:
        raise ScanError(
            f"{where} was made with other options or another model ({model}, "
            f"{json.dumps(flags)}). Repeat those to resume, or choose another --out."
        )
    return earlier
