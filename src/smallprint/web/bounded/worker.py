"""Run a heavy step in a child process.

A thread could not be stopped when its time is up, would keep the memory that it took, and would
slow every other page, because Python runs one thread at a time.
"""

import os
import subprocess
import sys
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from smallprint.analysis.diff import Changes
from smallprint.analysis.engine import Engine
from smallprint.fetching.deadline import Deadline
from smallprint.report import Document, Report
from smallprint.text.content import RefusedError
from smallprint.web.bounded.limits import MAX_READING_BYTES, MAX_SECONDS
from smallprint.web.bounded.steps import GIVE_LESS, Sent, changes_between, report_on, within_length

TOO_SLOW = f"One check may take {MAX_SECONDS} seconds. {GIVE_LESS}"
_TOO_HEAVY = "Reading this takes too much memory. Save the policy's text alone, and give that."
# Each of NumPy's threads reserves memory, which would count toward the limit.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}

T = TypeVar("T")


class Read(msgspec.Struct, tag=True):
    sent: list[Sent]

    def run(self) -> list[Document]:
        if sys.platform == "linux":
            import resource

            resource.setrlimit(resource.RLIMIT_DATA, (MAX_READING_BYTES, MAX_READING_BYTES))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        return list(within_length(each.read() for each in self.sent))


class Score(msgspec.Struct, tag=True):
    """This needs no limit on memory, because the texts' length is limited."""

    model_folder: str
    documents: list[Document]
    all_cases: bool

    def run(self) -> Report:
        return report_on(Engine(self.model_folder), self.documents, self.all_cases)


class Compare(msgspec.Struct, tag=True):
    model_folder: str
    old: Document
    new: Document

    def run(self) -> Changes:
        return changes_between(Engine(self.model_folder, cache_scores=True), self.old, self.new)


Step = Read | Score | Compare


@dataclass
class _Answer(Generic[T]):
    result: T | None = None
    refusal: str = ""


def run(step: Step, returning: type[T], deadline: Deadline) -> T:
    """Return the step's result. Raises `RefusedError` if it goes past a limit."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],  # -P keeps the current folder off the path.
            input=msgspec.msgpack.encode(step),
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            timeout=deadline.left,
        )
    except subprocess.TimeoutExpired:
        raise RefusedError("too_large", TOO_SLOW) from None
    # Libraries that are denied memory fail in many ways, and some abort.
    if child.returncode and isinstance(step, Read):
        raise RefusedError("too_large", _TOO_HEAVY)
    child.check_returncode()
    answer = msgspec.msgpack.decode(child.stdout, type=_Answer[returning])  # type: ignore[valid-type]
    if answer.result is None:
        raise RefusedError("too_large", answer.refusal)
    return answer.result


def _answer(step: Step) -> _Answer[object]:
    try:
        return _Answer(step.run())
    except RefusedError as refusal:
        return _Answer(refusal=refusal.message)
    except MemoryError:
        return _Answer(refusal=_TOO_HEAVY)


if __name__ == "__main__":
    _step = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Step)
    sys.stdout.buffer.write(msgspec.msgpack.encode(_answer(_step)))
