"""The command line. Commands import what is slow only when they run."""

import io
import os
import sys
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from smallprint.cli import (
    analyze,
    audit,
    auto_approval,
    backup,
    batch,
    crawl,
    dataset,
    diff,
    evaluate,
    models,
    retrain,
    scan,
    services,
    side_by_side,
    store,
    tosdr,
    train,
    triage,
    web,
)
from smallprint.cli.console import FAILED, show_log, tell
from smallprint.cli.start_up import begin_start_up
from smallprint.errors import SmallprintError

_COMMANDS_BY_READER = {
    "Checking a policy": ("analyze", "scan", "compare", "diff", "cases", "prepare"),
    "Curating": ("audit", "triage", "auto-approve", "tosdr"),
    "Running a server": (
        "serve",
        "user",
        "demo",
        "import",
        "export",
        "backup",
        "restore",
        "add",
        "crawl",
        "refresh",
        "run",
        "worker",
    ),
    "Training": ("train", "evaluate", "retrain", "dataset"),
}


class _GroupedByReader(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for reader, names in _COMMANDS_BY_READER.items():
            with formatter.section(reader):
                commands = (self.commands[name] for name in names)
                formatter.write_dl([(c.name, c.short_help or c.help) for c in commands])


app = typer.Typer(
    cls=_GroupedByReader,
    help="Read terms of service and privacy policies: exact quotes and a provisional grade.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    analyze.analyze,
    scan.scan,
    side_by_side.compare,
    diff.diff,
    models.cases,
    models.prepare,
    train.train,
    evaluate.evaluate,
    store.import_,
    store.export,
    backup.backup,
    backup.restore,
    store.demo,
    services.add,
    crawl.crawl,
    services.refresh,
    batch.run,
    batch.worker,
    audit.audit,
    triage.triage,
    retrain.retrain,
    dataset.dataset,
    web.serve,
):
    # Without `short_help`, the list of commands would truncate each summary.
    summary = (command.__doc__ or "").partition("\n")[0]
    app.command(command.__name__.rstrip("_"), short_help=summary)(command)
app.add_typer(auto_approval.app, name="auto-approve", short_help=auto_approval.SUMMARY)
app.add_typer(tosdr.app, name="tosdr", short_help="Read from and submit to a ToS;DR backend.")
app.add_typer(web.user_app, name="user")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"smallprint {metadata.version('smallprint')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    show_log()


def main() -> None:
    begin_start_up(sys.argv[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="smallprint")
    except (SmallprintError, OSError) as error:
        tell(f"Error: {error}")
        sys.exit(FAILED)
    except Exception as error:
        if os.environ.get("SMALLPRINT_DEBUG"):
            raise
        tell(f"Unexpected error: {error!r}. Set SMALLPRINT_DEBUG=1 to see where it happened.")
        sys.exit(FAILED)
