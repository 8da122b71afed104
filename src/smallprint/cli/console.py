"""Results go to standard output; progress and messages go to standard error."""

import json
import logging
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from rich.console import Console

FAILED, RULE_HIT = 1, 3
_SECONDS_BETWEEN_LOG_LINES = 30

T = TypeVar("T")


def results_console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def write_result(text: str) -> None:
    """Write UTF-8 whatever the terminal's encoding, since this is meant for a file or program."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def write_lines(lines: Iterable[str]) -> None:
    from smallprint.render.outline import printable

    for line in lines:
        print(printable(line))


def write_json(value: object) -> None:
    # The JSON is ASCII, so that a policy's control characters stay escaped in a terminal.
    write_result(json.dumps(value, indent=2) + "\n")


def tell(message: str) -> None:
    from smallprint.render.outline import printable

    print(printable(message.replace("\n", " ")), file=sys.stderr)


def tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "none"


class _Tell(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def show_log() -> None:
    log = logging.getLogger("smallprint")
    log.handlers = [_Tell()]
    log.setLevel(logging.INFO)


def track(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Show a progress bar in a terminal, and an occasional line in a log."""
    if not sys.stderr.isatty():
        yield from _track_in_lines(items, description, total)
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        yield from progress.track(items, total, description=description)


def _track_in_lines(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    told = time.monotonic()
    for count, item in enumerate(items, 1):
        yield item
        if count == total or time.monotonic() - told >= _SECONDS_BETWEEN_LOG_LINES:
            tell(f"{description}: {count} of {total}")
            told = time.monotonic()


def print_summary(summary: dict[str, Any], indent: str = "") -> None:
    for name, value in summary.items():
        if isinstance(value, dict):
            print(f"{indent}{name}:")
            print_summary(value, indent + "  ")
        else:
            print(f"{indent}{name}: {value}")
