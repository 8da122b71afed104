"""`smallprint crawl`."""

import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smallprint.cli.console import tell, track, write_json, write_lines
from smallprint.cli.options import TextOrJson, the_store
from smallprint.files import write_spreadsheet
from smallprint.jobs.crawl import SITES_AT_ONCE

if TYPE_CHECKING:
    from smallprint.jobs.crawl.running import Crawl


def crawl(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="LIST",
            exists=True,
            dir_okay=False,
            help="Rows of rank,domain, or one domain a line. It may be zipped.",
        ),
    ],
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Take only the list's top N sites.")
    ] = None,
    public_only: Annotated[
        bool,
        typer.Option(
            "--public-only/--no-public-only",
            help="Fetch only from public addresses. Without this guard, proxy variables apply.",
        ),
    ] = True,
    distributed: Annotated[
        bool, typer.Option("--distributed", help="Send the work to `smallprint worker` processes.")
    ] = False,
    at_once: Annotated[
        int, typer.Option(min=1, max=1_000, metavar="N", help="The sites to search at once.")
    ] = SITES_AT_ONCE,
    retry: Annotated[
        bool,
        typer.Option(
            "--retry",
            help="Search again, before they are due, the sites that made no service or an "
            "incomplete one.",
        ),
    ] = False,
    table: Annotated[
        Path | None,
        typer.Option(
            "--csv", metavar="FILE", dir_okay=False, help="Write each site's outcome and its cause."
        ),
    ] = None,
    output_format: TextOrJson = "text",
) -> None:
    """Add the sites of a list to the store, with their policies. Run it again to resume."""
    from smallprint.jobs.queue import connect

    if table and table.resolve() == path.resolve():
        raise typer.BadParameter(f"--csv would overwrite {table}. Choose another name.")
    broker = connect() if distributed else None
    with the_store():
        from smallprint.jobs.crawl import running
        from smallprint.jobs.crawl.site_list import SiteList
        from smallprint.jobs.crawl.survey import Options
        from smallprint.jobs.exclusion import one_at_a_time
        from smallprint.model.selection import Models

        options = Options(public_only, tuple(Models()))
        surveys: running.Surveys
        if broker:
            from smallprint.jobs.crawl.distributed import DistributedSurveys

            surveys = DistributedSurveys(*broker, options)
        else:
            running.tune_process()
            surveys = partial(running.survey_here, options, at_once)
        with closing(SiteList(path, limit)) as sites, one_at_a_time("crawl"):
            if sites.bad_lines:
                tell(
                    f"Lines passed over, since they name no site: {sites.bad_lines:,}. "
                    f"The first is line {sites.first_bad_line:,}."
                )
            if sites.unranked:
                tell(f"Sites that come last, since no rank could be read: {sites.unranked:,}.")
            started, job = time.monotonic(), running.Crawl(guarded=public_only, retry_early=retry)
            for _ in track(job.run(sites, surveys), "Crawling", len(sites)):
                pass
            if table:
                write_spreadsheet(table, list(running.COLUMNS), running.outcome_rows(sites))
        _summarise(job, time.monotonic() - started, as_json=output_format == "json")


def _summarise(job: "Crawl", seconds: float, *, as_json: bool) -> None:
    from smallprint.store.crawled_sites import labelled
    from smallprint.store.models import Outcome

    counts, sites = labelled(job.outcomes), job.outcomes.total()
    if as_json:
        write_json({"sites": sites, "searched": job.searched, "outcomes": counts})
    else:
        write_lines(f"{count:>9,}  {outcome.label}" for outcome, count in counts.items())
    tell(f"Searched {job.searched:,} of {sites:,} site{'s' * (sites != 1)} in {seconds:,.0f} s.")
    if job.to_retry:
        tell(f"Sites that a later crawl will try again: {job.to_retry:,}.")
    if Outcome.NOT_PUBLIC in counts:
        tell("To fetch from private addresses or through a proxy, give --no-public-only.")
    if job.searched and counts.keys() & {Outcome.ADDED, Outcome.INCOMPLETE}:
        tell("`smallprint run` examines the new documents.")
