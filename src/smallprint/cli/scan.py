"""`smallprint scan`."""

import json
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from smallprint.cases import load_catalogue
from smallprint.cli.console import FAILED, tally, tell, track
from smallprint.cli.options import (
    AllCases,
    FirstPass,
    Jobs,
    ModelFolder,
    OnDevice,
    PublicOnly,
    QuestionsFile,
    Render,
    WithText,
    questions_in,
    reader,
)
from smallprint.cli.start_up import end_start_up
from smallprint.errors import ScanError
from smallprint.model.runtime import Runtime


def _column(holds: str) -> object:
    return typer.Option(metavar="NAME", help=f"The column of a table that holds {holds}.")


def scan(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="Documents, folders of them, and CSV, TSV or JSONL tables of texts or URLs.",
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            dir_okay=False,
            help="The JSON Lines file to add to, or - for standard output.",
        ),
    ] = None,
    matrix: Annotated[
        Path | None,
        typer.Option(
            "--csv",
            metavar="FILE",
            dir_okay=False,
            help="Write a CSV table with a row for each document and a column for each Case.",
        ),
    ] = None,
    rows_file: Annotated[
        Path | None,
        typer.Option(
            "--rows",
            metavar="FILE",
            dir_okay=False,
            help="Write a CSV table with a row for each finding, Fact and Answer.",
        ),
    ] = None,
    questions_file: QuestionsFile = None,
    cases: Annotated[
        list[int] | None,
        typer.Option("--case", metavar="ID", help="Report on this Case only. Repeat it for more."),
    ] = None,
    text_column: Annotated[str | None, _column("each text")] = None,
    url_column: Annotated[str | None, _column("each URL or domain")] = None,
    id_column: Annotated[str | None, _column("the ids to carry through")] = None,
    all_cases: AllCases = False,
    with_text: WithText = False,
    jobs: Jobs = None,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    first_pass: FirstPass = True,
) -> None:
    """Report on many unrelated documents, one JSON report a line. Run it again to resume."""
    from smallprint.analysis.engine import Engine

    cases = cases or []
    inputs_named = [*paths, *filter(None, [questions_file])]
    outputs = _check_usage(inputs_named, out, {"--csv": matrix, "--rows": rows_file}, cases)
    questions = questions_in(questions_file)
    sources = reader(render=render, public_only=public_only)
    engine = Engine(model, jobs, Runtime(device, first_pass), cache_scores=True)

    from smallprint.scanning import inputs, log, run, tables
    from smallprint.scanning.item import Key
    from smallprint.scanning.matrix import FORMER_COLUMNS, Outcome, outcome, write_matrix
    from smallprint.scanning.rows import RowTable

    covered = engine.covered(all_cases=all_cases, cases=cases)
    if unscored := set(cases).difference(covered):
        raise typer.BadParameter(f"the model does not score Case {min(unscored)}.")
    end_start_up()
    columns = tables.Columns(text_column, url_column, id_column)
    items, passed_over = inputs.find_items(paths, columns, leave_out=outputs)
    if passed_over:
        tell(f"Files passed over, since they are not named like documents: {passed_over}.")
    if not items:
        raise ScanError("There are no documents to scan. Name the files, or check the folder.")
    options = log.ScanOptions(engine.models, all_cases, with_text, cases, questions)
    with sources, ExitStack() as stack:
        rows = RowTable(stack.enter_context(tempfile.TemporaryFile())) if rows_file else None
        file: BinaryIO | None = None
        outcomes: dict[Key, Outcome] = {}
        if str(out) == "-":
            file = sys.stdout.buffer
        elif out and (out.is_char_device() or out.is_fifo()):
            file = stack.enter_context(out.open("wb"))
        elif out:
            file, outcomes = stack.enter_context(log.resume(out, items, options, rows))
        new = [item for item in items if item.key not in outcomes]
        results = run.scan(
            engine, sources, new, all_cases=all_cases, cases=cases, questions=questions
        )
        for scanned in track(results, "Scanning", len(new)):
            line = options.line(scanned)
            outcomes[scanned.item.key] = outcome(line)
            if file:
                file.write(json.dumps(line).encode() + b"\n")
                file.flush()
            if rows:
                rows.add(scanned.item, line)
        if rows and rows_file:
            rows.write(rows_file, items)
    if matrix:
        former = () if cases or model else FORMER_COLUMNS
        write_matrix(matrix, ((item, outcomes[item.key]) for item in items), covered, former)
    statuses = Counter(outcome.status for outcome in outcomes.values())
    tell(f"Scanned {len(new)}, already done {len(items) - len(new)}: {tally(statuses)}.")
    if statuses.keys() != {"ok"}:
        raise typer.Exit(FAILED)


def _check_usage(
    paths: list[Path], out: Path | None, tables: dict[str, Path | None], cases: list[int]
) -> list[Path]:
    """Return the files to be written. `tables` has the CSV files by their flags."""
    outputs = [out] if out else []
    for flag, table in tables.items():
        if not table:
            continue
        if table.resolve() in [path.resolve() for path in (*paths, *outputs)]:
            raise typer.BadParameter(f"{flag} would overwrite {table}. Choose another name.")
        if str(table) == "-":
            raise typer.BadParameter(f"{flag} needs a file's name.")
        outputs.append(table)
    if not outputs:
        raise typer.BadParameter("give --out for JSON reports, or --csv or --rows for a table.")
    if unknown := set(cases) - load_catalogue().keys():
        raise typer.BadParameter(f"there is no Case {min(unknown)}. `smallprint cases` lists them.")
    if out and out.suffix.lower() == ".csv":
        tell("--out writes JSON Lines whatever the file's name. For a table, use --csv.")
    return outputs
