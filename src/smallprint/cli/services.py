"""`smallprint add` and `smallprint refresh`."""

from collections import Counter
from functools import cache, partial
from typing import Annotated

import typer

from smallprint.cli.console import FAILED, RULE_HIT, tally, tell, track
from smallprint.cli.diff import summarise_changes
from smallprint.cli.options import (
    ModelFolder,
    PublicOnly,
    Render,
    Sources,
    TextOrJson,
    read_sources,
    reader,
    the_store,
)
from smallprint.cli.watching import (
    AlertFile,
    AlertUrls,
    FailOnChange,
    alert_channels,
    change_rules,
    send_test_alerts,
    subscribe,
)

_IF_AN_EDITION = (
    "If it is an edition of that, remove it in the web app and add it again with --document."
)


def add(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The service's name, new or already in the store.")
    ],
    sources: Sources,
    document: Annotated[
        int | None,
        typer.Option(metavar="ID", min=0, max=2**31 - 1, help="Replace this document's text."),
    ] = None,
    new_document: Annotated[
        bool, typer.Option("--new-document", help="Never take a text for a next edition.")
    ] = False,
    render: Render = False,
    public_only: PublicOnly = False,
) -> None:
    """Put a service in the store, from its files, URLs or domain.

    A text that the service has is not added twice, and a next edition becomes a new version.
    """
    from smallprint.fetching.sources import domain_of
    from smallprint.render.outline import printable

    name = name.strip()
    if not name or not name.isprintable():
        raise typer.BadParameter("NAME must be one line of text.")
    if document is not None and new_document:
        raise typer.BadParameter("give either --document or --new-document.")
    readings = [r.screened() for r in read_sources(sources, render=render, public_only=public_only)]
    if document is not None and len(readings) > 1:
        raise typer.BadParameter("--document takes one file or URL.")
    good = [reading for reading in readings if reading.document.status == "ok"]
    for refused in (reading.document for reading in readings if reading not in good):
        tell(f"{refused.source} was not added ({refused.status}). {refused.message}")
    if good:
        with the_store():
            from smallprint.jobs.adding import Choice, add_service

            choice: Choice = "new" if new_document else document
            domains = list(filter(None, map(domain_of, sources)))
            service, added = add_service(name, good, domains, choices=[choice] * len(good))
            summarise_changes()
        for each in added:
            if each.resembles or not each.counts["new"]:
                tell(printable(f"{each} {_IF_AN_EDITION if each.resembles else ''}".rstrip()))
        counts = sum((each.counts for each in added), Counter[str]())
        tell(f"{service.name} is service {service.public_id}. {_summary(counts)}")
    if len(good) < len(readings):
        raise typer.Exit(FAILED)


def refresh(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME", help="The stored services to read again; all by default."),
    ] = None,
    output_format: TextOrJson = "text",
    fail_on: FailOnChange = None,
    alert: AlertUrls = None,
    alert_file: AlertFile = None,
    test_alert: Annotated[
        bool, typer.Option("--test-alert", help="Only send a test alert to each destination.")
    ] = False,
    render: Render = False,
    public_only: PublicOnly = False,
    model: ModelFolder = None,
) -> None:
    """Read documents again, show what changed, and send alerts."""
    from smallprint.analysis.engine import Engine

    engine = cache(partial(Engine, model, cache_scores=True))
    rules = change_rules(fail_on, engine()) if fail_on else None
    channels = alert_channels(alert or [], alert_file)
    if test_alert:
        send_test_alerts(channels)
        return
    with reader(render=render, public_only=public_only) as sources, the_store():
        from smallprint.cli.news import News
        from smallprint.jobs import refreshing

        documents = refreshing.refreshable(names or [])
        subscribers = subscribe(channels)
        results = list(track(refreshing.refresh(documents, sources), "Refreshing", len(documents)))
        refreshing.compare_changed(engine)
        with refreshing.reporting(names or []) as unreported:
            alerts = sum((subscriber.send_owed() for subscriber in subscribers), Counter[str]())
            news = News(unreported, rules)
            if output_format == "json":
                news.print_json(refreshing.outcomes(documents, results), alerts)
            else:
                news.print_text()
    counts = sum(results, Counter[str]())
    tell(_summary(counts) + (f" Alerts: {tally(alerts)}." if channels else ""))
    # A rule is hit only once, whereas a failure comes again at the next refresh. So the rule wins.
    if news.breaks_a_rule:
        raise typer.Exit(RULE_HIT)
    if counts[refreshing.KEPT] or alerts["unsent"]:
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
