"""`smallprint compare`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from smallprint.cli.console import FAILED, results_console, tell, write_json, write_result
from smallprint.cli.options import (
    FirstPass,
    ModelFolder,
    OnDevice,
    PublicOnly,
    QuestionsFile,
    Render,
    questions_in,
)
from smallprint.model.runtime import Runtime

if TYPE_CHECKING:
    from smallprint.analysis.engine import Engine
    from smallprint.analysis.side_by_side.table import SideBySide

Format = Literal["text", "markdown", "html", "json", "csv"]


def compare(
    services: Annotated[
        list[str],
        typer.Argument(
            metavar="SERVICE",
            help="Two to six. Each is taken as a file or a folder of one service's documents, or "
            "else a stored service's name, or else a domain or URL.",
        ),
    ],
    output_format: Annotated[Format, typer.Option("--format", help="The output format.")] = "text",
    quotes: Annotated[
        bool | None,
        typer.Option(
            "--quotes/--no-quotes",
            help="End the text with each cell's quote. It is the default, except in a terminal.",
        ),
    ] = None,
    unsure: Annotated[
        bool, typer.Option("--unsure", help="Also list the Cases that have only unsure findings.")
    ] = False,
    questions_file: QuestionsFile = None,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    first_pass: FirstPass = True,
) -> None:
    """Put services side by side, with their differences first."""
    from smallprint.analysis.engine import Engine
    from smallprint.analysis.side_by_side.table import FEWEST_SERVICES, MOST_SERVICES, side_by_side
    from smallprint.cli.side_by_side_columns import columns_for
    from smallprint.render.side_by_side.caveats import problems

    if not FEWEST_SERVICES <= len(services) <= MOST_SERVICES:
        raise typer.BadParameter(
            f"give {FEWEST_SERVICES} to {MOST_SERVICES} services, not {len(services)}. "
            "Put one service's several files in a folder."
        )
    questions = questions_in(questions_file) or ()
    engine = Engine(model, runtime=Runtime(device, first_pass))
    columns = columns_for(services, engine, questions, render=render, public_only=public_only)
    table = side_by_side(columns, engine.catalogue, questions, unsure=unsure)
    is_terminal = sys.stdout.isatty()
    _print(table, engine, output_format, not is_terminal if quotes is None else quotes)
    if not all(column.is_complete for column in columns):
        if output_format != "text" or not is_terminal:
            for problem in problems(table):
                tell(problem)
        raise typer.Exit(FAILED)


def _print(table: "SideBySide", engine: "Engine", output_format: Format, quotes: bool) -> None:
    from smallprint.render.side_by_side import data
    from smallprint.render.side_by_side.caveats import coverage

    closing = coverage(table, engine)
    match output_format:
        case "json":
            unvouched = engine.cannot_vouch_for(table.languages)
            write_json(data.to_json(table, engine.model.version, unvouched))
        case "csv":
            write_result(data.to_csv(table))
        case "markdown":
            from smallprint.render.side_by_side.markdown import to_markdown

            write_result(to_markdown(table, closing))
        case "html":
            from smallprint.render.side_by_side.html import to_html

            write_result(to_html(table, closing))
        case "text":
            from smallprint.render.side_by_side.terminal import to_terminal

            console = results_console()
            text = to_terminal(table, console.width, closing, quotes=quotes)
            console.print(text, soft_wrap=True, end="")
