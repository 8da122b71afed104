"""`smallprint analyze`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from smallprint.analysis.questions.question import Question
from smallprint.cases import Catalogue
from smallprint.cli.console import (
    FAILED,
    RULE_HIT,
    results_console,
    tell,
    write_json,
    write_lines,
    write_result,
)
from smallprint.cli.options import (
    AllCases,
    FirstPass,
    ModelFolder,
    OnDevice,
    PublicOnly,
    QuestionsFile,
    Render,
    Sources,
    Unsure,
    WithText,
    questions_in,
    read_sources,
)
from smallprint.cli.start_up import end_start_up
from smallprint.model.runtime import Runtime
from smallprint.report import Report

Format = Literal["text", "json", "markdown", "html"]


def analyze(
    sources: Sources,
    output_format: Annotated[Format, typer.Option("--format", help="The output format.")] = "text",
    full: Annotated[
        bool | None,
        typer.Option(
            "--full/--summary",
            help="Give everything, or only the summary. Text in a terminal is the summary, and "
            "any other output is full.",
            show_default=False,
        ),
    ] = None,
    unsure: Unsure = False,
    all_cases: AllCases = False,
    with_text: WithText = False,
    questions_file: QuestionsFile = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="Exit with 3 on this rating or grade or a worse one, or on the Case or Question "
            "with this id. Repeatable.",
        ),
    ] = None,
    accepted: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Findings that --fail-on lets pass."),
    ] = None,
    accept: Annotated[
        bool,
        typer.Option("--accept", help="Add the passages that fail now to the --accepted file."),
    ] = False,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    first_pass: FirstPass = True,
) -> None:
    """Report on one service's documents: exact quotes and a provisional grade."""
    from smallprint.analysis.engine import Engine

    if (accepted and not fail_on) or (accept and not accepted):
        raise typer.BadParameter("--accept needs --accepted FILE, and that needs --fail-on.")
    unsure = unsure or all_cases
    if full is None:
        full = unsure or output_format != "text" or not sys.stdout.isatty()
    elif unsure and not full:
        raise typer.BadParameter("--unsure and --all imply --full, so they exclude --summary.")
    questions = questions_in(questions_file)
    engine = Engine(model, runtime=Runtime(device, first_pass), cache_scores=bool(fail_on))
    gate = None
    if fail_on:
        from smallprint.cli.gate import Gate

        gate = Gate(engine, fail_on, accepted, accept, questions or ())
    end_start_up()
    readings = read_sources(sources, render=render, public_only=public_only)
    evidence = engine.examine([reading.document for reading in readings])
    report = engine.assemble(evidence, all_cases=all_cases, questions=questions)
    if output_format == "json":
        write_json(report.to_dict(with_text=with_text))
    else:
        _print(report, engine.catalogue, output_format, questions or (), unsure=unsure, full=full)
    failures = gate.failures(readings, evidence, report.grade) if gate else []
    if failures and output_format == "text":
        write_lines(["", *failures])
    else:
        for failure in failures:
            tell(failure)
    if not report.grade.complete:
        if output_format != "text" or not sys.stdout.isatty():
            for document in report.documents:
                if document.message:
                    tell(f"{document.source}: {document.message}")
        raise typer.Exit(FAILED)
    if failures:
        raise typer.Exit(RULE_HIT)


def _print(
    report: Report,
    catalogue: Catalogue,
    output_format: Format,
    questions: Sequence[Question],
    *,
    unsure: bool,
    full: bool,
) -> None:
    match output_format:
        case "markdown":
            from smallprint.render.markdown import to_markdown

            write_result(
                to_markdown(report, catalogue, unsure=unsure, full=full, questions=questions)
            )
        case "html":
            from smallprint.render.html import to_html

            write_result(to_html(report, catalogue, unsure=unsure, full=full, questions=questions))
        case "text":
            from smallprint.render.terminal import to_terminal

            console = results_console()
            text = to_terminal(
                report,
                catalogue,
                console.width,
                unsure=unsure,
                full=full,
                questions=questions,
                height=console.height if console.is_terminal else None,
            )
            console.print(text, soft_wrap=True, end="")
