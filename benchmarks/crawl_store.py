"""Measure what the store costs a crawl for each site as it fills. Nothing is fetched.

With an empty store in SMALLPRINT_HOME or SMALLPRINT_DATABASE_URL:
python benchmarks/crawl_store.py [--sites 20000]
"""

import argparse
import time
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from simulated_sites import POLICY_CHARACTERS, policy_page, site_name

from smallprint.batching import batches
from smallprint.store.opening import open_store

if TYPE_CHECKING:
    from smallprint.jobs.crawl.survey import Survey

_PAGE = policy_page("terms", "site.example")
_ORIGINAL = zlib.compress(_PAGE.encode())
_SAVED_TOGETHER, _REPORTS = 10, 10


def survey(site: str, number: int) -> "Survey":
    """Of every 20 sites, one redirects to the first, and one has its policies on a platform."""
    from smallprint.jobs.crawl.survey import FoundPolicy, Survey
    from smallprint.store.models import Outcome

    urls = {kind: f"https://{site}/{kind}" for kind in ("terms", "privacy")}
    if number % 20 == 1:
        urls = {"terms": f"https://host.example/{site}", "privacy": "https://host.example/privacy"}
    policies = tuple(
        FoundPolicy(
            kind=kind,
            url=url,
            final_url=url,
            text=url + _PAGE[-POLICY_CHARACTERS:],
            extractor="html",
            original=_ORIGINAL,
            validators=None,
        )
        for kind, url in urls.items()
    )
    moved_to = site_name(0) if number % 20 == 2 else None
    return Survey(site, Outcome.ADDED, policies=policies, moved_to=moved_to)


def surveys(sites: Iterator[str]) -> Iterator[list["Survey"]]:
    return batches((survey(site, n) for n, site in enumerate(sites)), _SAVED_TOGETHER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=20_000)
    sites = parser.parse_args().sites
    open_store()
    from smallprint.jobs.crawl.running import Crawl
    from smallprint.jobs.crawl.site_list import Listed

    listed = [Listed(site_name(n), n + 1) for n in range(sites)]
    for name, count in (("saving", sites // _REPORTS), ("resuming", sites)):
        clock, processor = time.monotonic(), time.process_time()
        for done, _ in enumerate(Crawl(guarded=True).run(listed, surveys), 1):
            if done % count == 0:
                print(
                    f"{name}, up to {done:,}: {1_000 * (time.monotonic() - clock) / count:.2f} ms "
                    f"a site, {1_000 * (time.process_time() - processor) / count:.2f} of them in "
                    "this process"
                )
                clock, processor = time.monotonic(), time.process_time()


if __name__ == "__main__":
    main()
