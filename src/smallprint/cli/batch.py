"""`smallprint run` and `smallprint worker`."""

import os
import time
from collections import Counter
from functools import partial
from typing import Annotated

import typer

from smallprint.cli.console import FAILED, tally, tell, track
from smallprint.cli.diff import summarise_changes
from smallprint.cli.options import FirstPass, Jobs, ModelFolder, OnDevice, the_store
from smallprint.model.runtime import Runtime


def run(
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Examine at most this many documents.")
    ] = None,
    distributed: Annotated[
        bool, typer.Option("--distributed", help="Send the work to `smallprint worker` processes.")
    ] = False,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try again the documents that failed unexpectedly.")
    ] = False,
    jobs: Jobs = None,
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    first_pass: FirstPass = True,
) -> None:
    """Examine what has no Record yet, and queue a pending Point for each finding."""
    from smallprint.analysis.engine import Engine
    from smallprint.jobs.queue import connect

    give_way()
    broker = connect() if distributed else None
    engine = Engine(model, jobs, Runtime(device, first_pass), cache_scores=True)
    with the_store():
        from smallprint.jobs.batch import engine_scope, run_locally
        from smallprint.jobs.exclusion import one_at_a_time
        from smallprint.jobs.outages import outlasting, resuming
        from smallprint.store.auto_approval.approving import approve_due
        from smallprint.store.planning import documents_with_work
        from smallprint.store.recording import forget_failures
        from smallprint.store.review.statistics import note_today

        with one_at_a_time("run"):
            started, scopes = time.monotonic(), outlasting(lambda: engine_scope(engine))
            if retry:
                outlasting(lambda: forget_failures(scopes))
            waiting = outlasting(lambda: documents_with_work(scopes))
            documents = waiting[:limit]
            if broker:
                from smallprint.jobs.distributed import DistributedRun

                results = DistributedRun(scopes, *broker).run(documents)
            else:
                results = resuming(partial(run_locally, engine, scopes), documents)
            counts = sum(track(results, "Examining", len(documents)), Counter[str]())
        if approved := outlasting(lambda: approve_due(engine.catalogue)):
            tell(f"Points machine-approved: {approved:,}.")
        outlasting(note_today)
        outlasting(lambda: summarise_changes(model, jobs, in_full=False))
    records, points = counts.pop("records", 0), counts.pop("points", 0)
    if not waiting:
        tell("Nothing is new: every document has its Records.")
        return
    tell(
        f"Examined {counts.total():,} document{'s' * (counts.total() != 1)} "
        f"in {time.monotonic() - started:,.0f} s: "
        f"{tally(counts)}. Saved {records:,} Record{'s' * (records != 1)} "
        f"and queued {points:,} Point{'s' * (points != 1)}. "
        f"Documents left: {len(waiting) - len(documents):,}."
    )
    if counts["failed"] or counts["model_unavailable"]:
        raise typer.Exit(FAILED)


def give_way() -> None:
    """Lower this process's priority, so that curators' pages stay fast on a shared machine.

    Threads that start later inherit the priority.
    """
    if hasattr(os, "nice"):
        os.nice(10)


def worker(
    jobs: Jobs = None,
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    first_pass: FirstPass = True,
) -> None:
    """Work for `run --distributed` and `crawl --distributed`, until stopped."""
    from smallprint.analysis.engine import Engine
    from smallprint.jobs.queue import connect

    give_way()
    broker = connect()
    with the_store():
        from smallprint.jobs.worker import Worker

        engine = Engine(model, jobs, Runtime(device, first_pass), cache_scores=True)
        engine.load()
        Worker(engine, *broker).serve()
