"""`smallprint scan`."""

import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from smallprint.cli.console import FAILED, tell, track
from smallprint.cli.options import AllCases, ModelFolder, WithText
from smallprint.errors import ScanError


def scan(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", readable=False, help="Files, and folders of text files."),
    ],
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", dir_okay=False, help="The file to add to, or - for standard output."
        ),
    ],
    all_cases: AllCases = False,
    with_text: WithText = False,
    model: ModelFolder = None,
) -> None:
    """Report on many unrelated documents, one JSON report a line. Run it again to resume."""
    from smallprint.analysis.start import start_engine

    engine = start_engine(model)

    from smallprint.analysis import scan as scanning
    from smallprint.analysis.scan_log import ScanOptions, resume

    files, passed_over = scanning.find_files(paths, leave_out=out)
    if passed_over:
        tell(f"Files passed over, since they are not named like documents: {passed_over}.")
    if not files:
        raise ScanError("There are no text files to scan. Name the files, or check the folder.")
    options = ScanOptions(engine.model.version, all_cases, with_text)
    with ExitStack() as stack:
        file: BinaryIO = sys.stdout.buffer
        done: dict[str, str] = {}
        if out.is_char_device() or out.is_fifo():
            file = stack.enter_context(out.open("wb"))
        elif str(out) != "-":
            file, done = stack.enter_context(resume(out, files, options))
        statuses = Counter(done.values())
        files = [path for path in files if scanning.identity(path) not in done]
        for report in track(
            scanning.scan(engine, files, all_cases=all_cases), "Scanning", len(files)
        ):
            file.write(options.line(report))
            file.flush()
            statuses[report.documents[0].status] += 1
    summary = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    tell(f"Scanned {len(files)}, already done {len(done)}: {summary}.")
    if statuses.keys() != {"ok"}:
        raise typer.Exit(FAILED)
