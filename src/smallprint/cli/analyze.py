"""`smallprint analyze`."""

import sys
from typing import Annotated, Literal

import typer

from smallprint.cli.console import FAILED, results_console, tell, write_json, write_result
from smallprint.cli.options import (
    AllCases,
    FirstPass,
    ModelFolder,
    OnDevice,
    PublicOnly,
    Render,
    Sources,
    WithText,
    read_sources,
)
from smallprint.model.runtime import Runtime
from smallprint.report import Report

Format = Literal["text", "json", "markdown", "html"]


def analyze(
    sources: Sources,
    output_format: Annotated[Format, typer.Option("--format", help="The output format.")] = "text",
    all_cases: AllCases = False,
    with_text: WithText = False,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    first_pass: FirstPass = True,
) -> None:
    """Report on one service's documents: exact quotes and a provisional grade."""
    from smallprint.analysis.engine import Engine

    engine = Engine(model, runtime=Runtime(device, first_pass))
    readings = read_sources(sources, render=render, public_only=public_only)
    report = engine.report([reading.document for reading in readings], all_cases=all_cases)
    _print(report, output_format, with_text)
    if not report.grade.complete:
        if output_format != "text" or not sys.stdout.isatty():
            for document in report.documents:
                if document.message:
                    tell(f"{document.source}: {document.message}")
        raise typer.Exit(FAILED)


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
