"""`smallprint analyze`."""

import sys
from typing import Annotated, Literal

import typer

from smallprint.cli.console import FAILED, results_console, tell, write_json, write_result
from smallprint.cli.options import AllCases, ModelFolder, WithText
from smallprint.report import Document, Report

Format = Literal["text", "json", "markdown", "html"]
_STDIN = "-"


def analyze(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...", help="Text or Markdown files, or - for standard input."
        ),
    ],
    output_format: Annotated[Format, typer.Option("--format", help="The output format.")] = "text",
    all_cases: AllCases = False,
    with_text: WithText = False,
    model: ModelFolder = None,
) -> None:
    """Report on one service's documents: exact quotes and a provisional grade."""
    from smallprint.analysis.start import start_engine

    if sources.count(_STDIN) > 1:
        raise typer.BadParameter("standard input (-) can be read only once.")
    engine = start_engine(model)
    report = engine.report([_read(source) for source in sources], all_cases=all_cases)
    _print(report, output_format, with_text)
    if not report.grade.complete:
        if output_format != "text" or not sys.stdout.isatty():
            for document in report.documents:
                if document.message:
                    tell(f"{document.source}: {document.message}")
        raise typer.Exit(FAILED)


def _read(source: str) -> Document:
    from smallprint.text.reading import read_file, read_stream

    if source != _STDIN:
        return read_file(source)
    if sys.stdin.isatty():
        tell("Paste the policy, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    return read_stream(sys.stdin.buffer, _STDIN)


def _print(report: Report, output_format: Format, with_text: bool) -> None:
    match output_format:
        case "json":
            write_json(report.to_dict(with_text=with_text))
        case "markdown":
            from smallprint.render.markdown import to_markdown

            write_result(to_markdown(report))
        case "html":
            from smallprint.render.html import to_html

            write_result(to_html(report))
        case "text":
            from smallprint.render.terminal import to_terminal

            console = results_console()
            console.print(to_terminal(report, console.width), soft_wrap=True, end="")
