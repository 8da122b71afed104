"""`smallprint analyze`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from smallprint.cli.console import FAILED, results_console, tell, write_json, write_result
from smallprint.cli.options import AllCases, ModelFolder, PublicOnly, Render, WithText, reader
from smallprint.report import Document, Report

if TYPE_CHECKING:
    from smallprint.text.sources import Reader

Format = Literal["text", "json", "markdown", "html"]
_STDIN = "-"


def analyze(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="Text, HTML, PDF or DOCX files, URLs, a domain, or - for standard input.",
        ),
    ],
    output_format: Annotated[Format, typer.Option("--format", help="The output format.")] = "text",
    all_cases: AllCases = False,
    with_text: WithText = False,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
) -> None:
    """Report on one service's documents: exact quotes and a provisional grade."""
    from smallprint.analysis.start import start_engine

    if sources.count(_STDIN) > 1:
        raise typer.BadParameter("standard input (-) can be read only once.")
    engine = start_engine(model, wait=False)
    with reader(render=render, public_only=public_only) as reading:
        documents = [document for source in sources for document in _read(source, reading)]
    report = engine.report(documents, all_cases=all_cases)
    _print(report, output_format, with_text)
    if not report.grade.complete:
        if output_format != "text" or not sys.stdout.isatty():
            for document in report.documents:
                if document.message:
                    tell(f"{document.source}: {document.message}")
        raise typer.Exit(FAILED)


def _read(source: str, reader: "Reader") -> list[Document]:
    from smallprint.text.reading import load_stream, read_content

    if source != _STDIN:
        return [reading.document for reading in reader.read(source)]
    if sys.stdin.isatty():
        tell("Paste the policy, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    return [read_content(load_stream(sys.stdin.buffer, _STDIN), _STDIN)]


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
