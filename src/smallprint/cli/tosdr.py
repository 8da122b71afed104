"""`smallprint tosdr pull`, `push` and `decisions`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smallprint.cases import load_catalogue
from smallprint.cli.console import FAILED, tally, tell, track, write_result
from smallprint.cli.options import the_store
from smallprint.report import Level

if TYPE_CHECKING:
    from smallprint.tosdr.api import Api

app = typer.Typer(
    help="Read from and submit to the ToS;DR backend at PHOENIX_API_URL.", no_args_is_help=True
)

Pause = Annotated[
    float | None,
    typer.Option(
        min=0, max=600, metavar="SECONDS", help="The time between calls: 1, or 0 on loopback."
    ),
]


@contextmanager
def _backend(pause: float | None) -> Iterator["Api"]:
    from smallprint.tosdr.connection import Connection

    with closing(Connection(pause)) as connection, the_store():
        from smallprint.tosdr.api import Api

        yield Api(connection)


@app.command()
def pull(
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Read only the next N documents.")
    ] = None,
    case: Annotated[
        list[int] | None,
        typer.Option(metavar="ID", help="Read only this Case's Points. Repeatable."),
    ] = None,
    pause: Pause = None,
) -> None:
    """Copy Cases, Services, Documents and Points into the store. Run it again to resume."""
    with _backend(pause) as api:
        from smallprint.store.models import Document
        from smallprint.store.quote_contexts import save_contexts
        from smallprint.tosdr import pulling

        job = pulling.Pull(api, load_catalogue(), track)
        try:
            finished = job.run(limit, case or ())
        finally:
            for table, counts in job.outcomes.items():
                tell(f"{table.capitalize()}: {tally(counts)}.")
        save_contexts(Document.objects.all())
    if not finished:
        tell("Documents remain. The next pull goes on with them.")
    if job.outcomes["documents"][pulling.FAILED]:
        raise typer.Exit(FAILED)


@app.command()
def push(
    confirm: Annotated[
        bool, typer.Option("--confirm", "--yes", help="Send them. This cannot be undone.")
    ] = False,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="The most Points to send.")] = 100,
    min_level: Annotated[Level, typer.Option(help="The lowest level to send.")] = "likely",
    record_limit: Annotated[
        int, typer.Option(min=0, metavar="N", help="The most Records to send.")
    ] = 5_000,
    all_languages: Annotated[
        bool, typer.Option("--all-languages", help="Also send what is not in English.")
    ] = False,
    pause: Pause = None,
) -> None:
    """List the pending Points that would go to ToS;DR, or send them and then Records.

    Sending needs PHOENIX_API_KEY and PHOENIX_USER_ID.
    """
    with _backend(pause) as api:
        from smallprint.render.outline import printable
        from smallprint.text.quote_contexts import plain_quote
        from smallprint.tosdr import pushing, records, settings

        if confirm:
            settings.api_key()
            settings.user_id()
        job = pushing.Push(api, confirmed=confirm)
        from smallprint.store.locks import Lock, holding

        with holding(Lock.PUSH) if confirm else nullcontext():
            try:
                for offer in job.run(limit, min_level, all_languages=all_languages):
                    service = f"{offer.service or 'Service'} ({offer.service_id})"
                    line = f"{offer.id} {offer.score:.3f} {service}, Case {offer.case_id}:"
                    quote = plain_quote(offer.quote)
                    write_result(printable(" ".join(f"{line} {quote}".split())) + "\n")
            finally:
                tell(f"Points: {tally(job.outcomes)}.")
            if confirm:
                sent = records.push_records(api, record_limit, all_languages=all_languages)
                tell(f"Records: {sum(sent):,} sent.")
            else:
                count = records.count_records(all_languages=all_languages)
                tell(f"Records: up to {min(count, record_limit):,} to send.")
                tell(f"This was a dry run. Add --confirm to send them to {api.connection.url}.")
    if any(job.outcomes[failure] for failure in pushing.FAILURES):
        raise typer.Exit(FAILED)


@app.command()
def decisions(
    out: Annotated[Path, typer.Option(metavar="FILE", dir_okay=False, help="The CSV to write.")],
) -> None:
    """Write curators' decisions as CSV. ToS;DR's API cannot approve or decline a Point."""
    with the_store():
        from smallprint.tosdr.decisions import write_decisions

        count = write_decisions(out)
    tell(f"Decisions written to {out}: {count:,}. ToS;DR's API cannot take them; its curators can.")
