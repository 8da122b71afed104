"""Measure `crawl` on simulated sites, into a new SQLite store. It needs Linux.

python benchmarks/crawl.py [--sites 10000] [--scored 100]

It then runs the model on a few of the documents, and works out what a million sites would need.
"""

import argparse
import asyncio
import json
import math
import os
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from simulated_sites import Proxy, site_name

from smallprint.batching import usable_cores
from smallprint.jobs.crawl import SITES_AT_ONCE

# Places among the fields of /proc/PID/stat, after the command's name.
_PARENT, _RESIDENT_PAGES, _STACK_START = 1, 21, 25
MILLION = 1_000_000


@dataclass(frozen=True)
class Cost:
    """What a command took, with its child processes."""

    seconds: float
    processor_seconds: float
    peak_bytes: int
    disk_bytes: int


def resident_bytes(process: int) -> int:
    """Return the memory of a process and its children."""
    pages = {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # The process has ended.
            fields = (path / "stat").read_text().rpartition(")")[2].split()
            if str(process) in (path.name, fields[_PARENT]):
                # Until a new child starts its program, it shows its parent's stack and memory.
                pages[fields[_STACK_START]] = int(fields[_RESIDENT_PAGES])
    return sum(pages.values()) * resource.getpagesize()


async def smallprint(folder: Path, proxy: str, *arguments: object) -> Cost:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.lower().endswith("_proxy") and name != "SMALLPRINT_DATABASE_URL"
    }
    environment |= {"SMALLPRINT_HOME": str(folder), "ALL_PROXY": proxy}
    processor, disk, started = children_seconds(), disk_bytes(folder), time.monotonic()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "smallprint", *map(str, arguments), env=environment, stdout=sys.stderr
    )
    peak = 0
    while process.returncode is None:
        peak = max(peak, resident_bytes(process.pid))
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), 0.25)
    if process.returncode:
        sys.exit(f"`{arguments[0]}` failed.")
    seconds = time.monotonic() - started
    return Cost(seconds, children_seconds() - processor, peak, disk_bytes(folder) - disk)


def children_seconds() -> float:
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))


def stored(folder: Path) -> tuple[list[float], dict[str, int], int]:
    """Return when each site was saved, the outcomes' counts, and the number of documents."""
    with closing(sqlite3.connect(folder / "smallprint.sqlite3")) as store:
        times = store.execute("SELECT tried_at FROM store_crawledsite ORDER BY 1").fetchall()
        outcomes = dict(store.execute("SELECT outcome, count(*) FROM store_crawledsite GROUP BY 1"))
        (documents,) = store.execute("SELECT count(*) FROM store_document").fetchone()
    moments = [datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp() for (at,) in times]
    return moments, outcomes, documents


def disk_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("smallprint.sqlite3*"))


def rates(moments: list[float]) -> dict[str, int]:
    """Return sites a minute. `moments` has the start, and then the time of each site's outcome."""

    def rate(first: int, last: int) -> int:
        return round(60 * (last - first) / (moments[last] - moments[first]))

    sites = len(moments) - 1
    window = min(1_000, sites // 3)
    # Once the list has run out, the crawl only waits for its slowest sites.
    full = max(window, sites - SITES_AT_ONCE)
    return {
        "overall": rate(0, sites),
        f"first {window}": rate(0, window),
        f"last {window} before the list ran out": rate(full - window, full),
        f"last {window}, with the wait for the slowest": rate(sites - window, sites),
    }


def a_million(crawl: Cost, sites: int, run: Cost, scored: int, documents: int) -> list[str]:
    """Scale the costs up, and show each sum."""
    rate, scoring_rate = 60 * sites / crawl.seconds, 60 * scored / run.seconds
    all_documents = MILLION * documents / sites
    fetching, scoring = MILLION / rate / 60, all_documents / scoring_rate / 60
    site_kb, document_kb = crawl.disk_bytes / sites / 1e3, run.disk_bytes / scored / 1e3
    texts, records = site_kb * MILLION / 1e6, document_kb * all_documents / 1e6
    return [
        f"crawl: 1,000,000 sites / {rate:,.0f} a minute = {fetching:,.1f} hours",
        f"crawl's disk: 1,000,000 sites x {site_kb:,.1f} kB = {texts:,.0f} GB",
        f"documents: 1,000,000 sites x {documents / sites:.2f} = {all_documents:,.0f}",
        f"run: {all_documents:,.0f} / {scoring_rate:,.0f} a minute = {scoring:,.0f} hours",
        f"run's disk: {all_documents:,.0f} documents x {document_kb:,.1f} kB = {records:,.0f} GB",
        f"in all: {fetching + scoring:,.0f} hours on one machine, and {texts + records:,.0f} GB",
        f"in a day: {fetching + scoring:,.0f} hours / 24 = "
        f"{math.ceil((fetching + scoring) / 24)} machines",
    ]


async def measure(folder: Path, sites: int, scored: int) -> dict[str, object]:
    (folder / "list.csv").write_text("".join(f"{n + 1},{site_name(n)}\n" for n in range(sites)))
    proxy = Proxy()
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0, backlog=1_024) as server:
        address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        command = partial(smallprint, folder, address)
        arguments = ("crawl", folder / "list.csv", "--no-public-only")
        await command(*arguments, "--limit", 0)  # This makes the store.
        started = time.time()
        crawl = await command(*arguments)
    moments, outcomes, documents = stored(folder)
    results: dict[str, object] = {
        "sites": sites,
        "cores": usable_cores(),
        "seconds": round(crawl.seconds),
        "sites a minute": rates([started, *moments]),
        "processor ms a site": round(1_000 * crawl.processor_seconds / sites, 1),
        "the proxy's processor ms a site": round(1_000 * time.process_time() / sites, 1),
        "peak MB": round(crawl.peak_bytes / 1e6),
        "disk kB a site": round(crawl.disk_bytes / sites / 1_000, 1),
        "requests a site": round(proxy.requests / sites, 1),
        "requests that overlapped on a host": proxy.overlaps,
        "outcomes": outcomes,
    }
    if scored := min(scored, documents):
        await command("run", "--limit", 1)  # This fills the catalogue's tables and the disk cache.
        run = await command("run", "--limit", scored)
        results["a million sites"] = a_million(crawl, sites, run, scored, documents)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=10_000)
    parser.add_argument("--scored", type=int, default=100, help="0 leaves out the estimate")
    arguments = parser.parse_args()
    if arguments.scored:
        subprocess.run(
            [sys.executable, "-m", "smallprint", "prepare"], stdout=sys.stderr, check=True
        )
    with tempfile.TemporaryDirectory() as folder:
        results = asyncio.run(measure(Path(folder), arguments.sites, arguments.scored))
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
