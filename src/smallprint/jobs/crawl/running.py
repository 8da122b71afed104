"""Work through a crawl's list. The store alone says which sites are left."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, repeat

from smallprint.batching import as_finished, batches
from smallprint.fetching.hosts import Hosts
from smallprint.fetching.memory import give_back_large_blocks
from smallprint.jobs.crawl.page_reader import PageReaders
from smallprint.jobs.crawl.saving import save_survey
from smallprint.jobs.crawl.site_list import Listed
from smallprint.jobs.crawl.survey import Options, Survey
from smallprint.jobs.crawl.surveying import Surveyor
from smallprint.jobs.namesakes import ServicesWithoutDomains
from smallprint.jobs.outages import outlasting
from smallprint.store.crawled_sites import MAY_PASS, change_ranks, is_due, note_outcome
from smallprint.store.domains import services_at
from smallprint.store.models import CrawledSite, Outcome
from smallprint.store.models.services import DELETED
from smallprint.store.policy_addresses import index_changed_addresses
from smallprint.store.writing import writing

# The columns of `--csv`, and their fields.
COLUMNS = {
    "rank": "rank",
    "site": "name",
    "outcome": "outcome",
    "cause": "cause",
    "service_id": "service__public_id",
    "tried_at": "tried_at",
    "retry_at": "retry_at",
}
_SITES_LOOKED_UP = 500
# The page reader is idle while the thread that feeds it waits its turn, by default 5 milliseconds.
_SWITCH_SECONDS = 0.001

# Takes sites' names as it has room for them, and yields their surveys a few at a time.
Surveys = Callable[[Iterator[str]], Iterable[list[Survey]]]


def tune_process() -> None:
    """Suit the whole process to a crawl, for a command that does nothing else."""
    give_back_large_blocks()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # What is loaded by now stays, and need not slow each collection.


def survey_here(options: Options, at_once: int, sites: Iterator[str]) -> Iterator[list[Survey]]:
    with closing(PageReaders()) as readers:
        yield from as_finished(Surveyor(options, Hosts(), readers).survey, sites, at_once)


@dataclass
class Crawl:
    """`outcomes` counts the list's sites so far, with those that earlier crawls settled.

    `searched` counts the ones that this crawl searched, and `to_retry` those worth another try.
    """

    guarded: bool
    retry_early: bool = False
    outcomes: Counter[str] = field(default_factory=Counter)
    searched: int = 0
    to_retry: int = 0
    _ranks: dict[str, int | None] = field(default_factory=dict)

    def run(self, sites: Iterable[Listed], surveys: Surveys) -> Iterator[None]:
        """Yield once for each site that is dealt with. Only the calling thread uses the store."""
        outlasting(index_changed_addresses)
        without_domains, told = outlasting(ServicesWithoutDomains), 0
        for batch in chain(surveys(self._due(sites)), [[]]):
            for site in outlasting(partial(self._save, batch, without_domains)):
                del self._ranks[site.name]
                self.searched += 1
                self._count(site)
            yield from repeat(None, self.outcomes.total() - told)
            told = self.outcomes.total()

    def _due(self, sites: Iterable[Listed]) -> Iterator[str]:
        for batch in batches(sites, _SITES_LOOKED_UP):
            settled = outlasting(partial(self._settled, batch))
            for listed in batch:
                if listed.name in settled:
                    self._count(settled[listed.name])
                else:
                    self._ranks[listed.name] = listed.rank
                    yield listed.name

    def _settled(self, batch: list[Listed]) -> dict[str, CrawledSite]:
        """Return the sites that need no search now, after noting any that are stored already."""
        ranks = {listed.name: listed.rank for listed in batch}
        with writing():
            known = CrawledSite.objects.in_bulk(ranks, field_name="name")
            change_ranks({s: r for s in known.values() if (r := ranks[s.name]) and r != s.rank})
            unmatched = ranks.keys() - {site.name for site in known.values() if site.service_id}
            for name, service in services_at(unmatched).items():
                site = known.setdefault(name, CrawledSite(name=name))
                site.rank = ranks[name] or site.rank
                removed = " A curator has removed it." if service.status == DELETED else ""
                cause = f"It is a domain of service {service.public_id}.{removed}"
                note_outcome(site, Outcome.STORED, cause, service)
        return {n: site for n, site in known.items() if not is_due(site, early=self.retry_early)}

    def _save(
        self, surveys: list[Survey], without_domains: ServicesWithoutDomains
    ) -> list[CrawledSite]:
        with writing():
            return [
                save_survey(s, self._ranks[s.site], without_domains, guarded=self.guarded)
                for s in surveys
            ]

    def _count(self, site: CrawledSite) -> None:
        self.outcomes[site.outcome] += 1
        self.to_retry += site.outcome in MAY_PASS


def outcome_rows(sites: Iterable[Listed]) -> Iterator[tuple[object, ...]]:
    """Yield each site's row of COLUMNS, in the list's order."""
    for batch in batches(sites, _SITES_LOOKED_UP):
        found = CrawledSite.objects.filter(name__in=[listed.name for listed in batch])
        rows = {row[1]: row for row in found.values_list(*COLUMNS.values())}
        yield from (rows[listed.name] for listed in batch if listed.name in rows)
