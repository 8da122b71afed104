"""`smallprint diff`, and the summary of changes that `add` and `run` print."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smallprint.cli.console import FAILED, RULE_HIT, results_console, tell, write_json, write_lines
from smallprint.cli.options import ModelFolder, PublicOnly, Render, TextOrJson, Unsure, read_sources
from smallprint.cli.watching import FailOnChange, change_rules
from smallprint.report import NOTICE

if TYPE_CHECKING:
    from rich.text import Text

    from smallprint.analysis.evidence import Evidence
    from smallprint.store.models import Change

HISTORY_HINT = "See its history in the web app."


def diff(
    old: Annotated[
        str,
        typer.Argument(metavar="OLD", help="The earlier version: a file, a URL, a domain or -."),
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The later version.")],
    output_format: TextOrJson = "text",
    unsure: Unsure = False,
    minor: Annotated[
        bool, typer.Option("--minor", help="Also list edits of dates, contact details and names.")
    ] = False,
    fail_on: FailOnChange = None,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
) -> None:
    """Show every edit to a policy, the most important first, and the effect on its grade."""
    from smallprint.analysis.diff import Changes, Grades, Names, compare
    from smallprint.analysis.engine import Engine
    from smallprint.render.certainty import accuracy_words
    from smallprint.render.change_text import change_text
    from smallprint.render.languages import experimental_words
    from smallprint.render.outline import document_names

    if old == new == "-":
        raise typer.BadParameter("standard input (-) can be read only once.")
    engine = Engine(model, cache_scores=True)
    rules = change_rules(fail_on, engine) if fail_on else None
    sides = [
        read_sources([source], render=render, public_only=public_only) for source in (old, new)
    ]
    before, after = (engine.examine([reading.document for reading in side]) for side in sides)
    reports = engine.assemble(before), engine.assemble(after)
    obstacles = _obstacles(before, after)
    if obstacles:
        # Do not compare, or a page that failed to load would seem to have lost all its clauses.
        changes = Changes(model=engine.model.version, grade=Grades(*(r.grade for r in reports)))
    else:
        changes = compare(engine, before, after)
    changes = replace(changes, names=Names(*map(document_names, reports)))
    if output_format == "json":
        old_ones, new_ones = (report.to_dict()["documents"] for report in reports)
        documents = {"old": old_ones, "new": new_ones}
        write_json(changes.to_dict() | {"notice": NOTICE, "documents": documents})
    elif not obstacles:
        hints = "Add --unsure to see what was found.", "Add --minor to list them."
        _print(change_text(changes, unsure=unsure, minor=minor, hints=hints))
        caveat = experimental_words(reports[1].languages)
        notice = f"{NOTICE} {caveat or accuracy_words(reports[1].grade_accuracy)}".rstrip()
        write_lines(["", notice] if changes else [])
    for obstacle in obstacles:
        tell(f"Nothing was compared. {obstacle}")
    if obstacles:
        raise typer.Exit(FAILED)
    if rules and (failures := list(rules.failures(changes))):
        if output_format == "text":
            write_lines(["", *failures])
        else:
            for failure in failures:
                tell(failure)
        raise typer.Exit(RULE_HIT)


def _obstacles(old: "Evidence", new: "Evidence") -> list[str]:
    from smallprint.render.languages import mismatch_words

    if unread := [each for each in (*old.documents, *new.documents) if each.message]:
        return [f"{document.source}: {document.message}" for document in unread]
    return list(filter(None, [mismatch_words(old.languages, new.languages)]))


def summarise_changes(
    model: list[Path] | None = None, jobs: int | None = None, *, in_full: bool = True
) -> None:
    """Compare the changed texts and print the result. The store must be open.

    The model is loaded only if a text has changed.
    """
    from smallprint.analysis.engine import Engine
    from smallprint.jobs.diff import compare_waiting
    from smallprint.render.diff import summary
    from smallprint.store.changes import changes_of, uncompared

    if not uncompared().exists():
        return
    for change in compare_waiting(Engine(model, jobs, cache_scores=True)):
        if in_full:
            print_change(change)
        elif change.notable:
            tell(f"{change.service.name}: {summary(changes_of(change))}")


def print_change(change: "Change") -> None:
    from rich.text import Text

    from smallprint.render.change_text import change_text
    from smallprint.render.outline import printable
    from smallprint.store.changes import changes_of, summary_of

    changes, hints = changes_of(change), (HISTORY_HINT, HISTORY_HINT)
    text = change_text(changes, hints=hints, headline=summary_of(change, changes))
    _print(Text.assemble(printable(f"{change.service.name}: "), text, "\n"))


def _print(text: "Text") -> None:
    results_console().print(text, soft_wrap=True)
