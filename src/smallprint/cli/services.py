"""`smallprint add` and `smallprint refresh`."""

from collections import Counter
from typing import Annotated

import typer

from smallprint.cli.console import FAILED, tally, tell, track
from smallprint.cli.diff import summarise_changes
from smallprint.cli.options import (
    ModelFolder,
    PublicOnly,
    Render,
    Sources,
    read_sources,
    reader,
    the_store,
)


def add(
    name: Annotated[str, typer.Argument(help="The service's name, new or already in the store.")],
    sources: Sources,
    render: Render = False,
    public_only: PublicOnly = False,
) -> None:
    """Put a service in the store, from its files, URLs or domain."""
    from smallprint.fetching.sources import domain_of

    name = name.strip()
    if not name or not name.isprintable():
        raise typer.BadParameter("NAME must be one line of text.")
    readings = [r.screened() for r in read_sources(sources, render=render, public_only=public_only)]
    good = [reading for reading in readings if reading.document.status == "ok"]
    for document in (reading.document for reading in readings if reading not in good):
        tell(f"{document.source} was not added ({document.status}). {document.message}")
    if good:
        with the_store():
            from smallprint.jobs.adding import add_service

            service, counts = add_service(name, good, list(filter(None, map(domain_of, sources))))
            summarise_changes()
        tell(f"{service.name} is service {service.public_id}. {_summary(counts)}")
    if len(good) < len(readings):
        raise typer.Exit(FAILED)


def refresh(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="Services; all by default.")
    ] = None,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
) -> None:
    """Read documents again, and say which Cases were gained, lost or reworded."""
    with reader(render=render, public_only=public_only) as sources, the_store():
        from smallprint.jobs import refreshing

        documents = refreshing.refreshable(names or [])
        results = track(refreshing.refresh(documents, sources), "Refreshing", len(documents))
        counts = sum(results, Counter[str]())
        summarise_changes(model)
    tell(_summary(counts))
    if counts[refreshing.KEPT]:
        raise typer.Exit(FAILED)


def _summary(counts: Counter[str]) -> str:
    documents = dict(counts)
    points = {
        "lost their quote": documents.pop("not found", 0),
        "restored": documents.pop("restore", 0),
    }
    moved = f" Points: {tally(points)}." if any(points.values()) else ""
    waiting = " `smallprint run` examines them." if counts["new"] or counts["changed"] else ""
    return f"Documents: {tally(documents)}.{waiting}{moved}"
