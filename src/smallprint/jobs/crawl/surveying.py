"""Find one site's policies, or the reason why it has none to give. Nothing here uses the store."""

import re
from dataclasses import replace

from httpx2 import URL

from smallprint.errors import SmallprintError
from smallprint.fetching.connections import NotPublicError
from smallprint.fetching.discovery import Policy, open_home, search_site
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.hosts import Hosts
from smallprint.fetching.parking import is_parked
from smallprint.fetching.politeness import Commons, PoliteCrawler
from smallprint.fetching.sources import KIND_TITLES, Reading
from smallprint.jobs.crawl.page_reader import PageReaders
from smallprint.jobs.crawl.rows import site_name
from smallprint.jobs.crawl.survey import FoundPolicy, Options, Survey
from smallprint.report import Document
from smallprint.store.models import Outcome
from smallprint.text.content import Content, RefusedError

SECONDS_FOR_HOME_PAGE, SECONDS_FOR_POLICIES = 30.0, 45.0
_OUTCOMES = {
    "not_a_policy": Outcome.NO_POLICY,
    "empty": Outcome.NO_POLICY,
    "too_large": Outcome.UNREADABLE,
}
# Any other path may be one customer's corner of a platform.
_FRONT_PAGE = re.compile(r"(?:/[a-z]{2}(?:[-_][a-z]{2})?){0,2}(?:/home|/index\.\w+)?/?", re.I)


class Surveyor:
    """Any number of threads may share one. `outages` are errors that are no site's fault."""

    def __init__(
        self,
        options: Options,
        hosts: Hosts,
        readers: PageReaders,
        outages: tuple[type[Exception], ...] = (),
    ) -> None:
        self._errors_of_ours: tuple[type[Exception], ...] = (SmallprintError, *outages)
        self._readers, self._languages = readers, options.languages
        self._fetcher = Fetcher(public_only=options.public_only)
        self._commons = Commons(hosts)

    def survey(self, site: str) -> Survey:
        with PoliteCrawler(self._fetcher, self._commons) as crawler:
            try:
                survey = self._search(site, crawler)
            except NotPublicError as refusal:
                survey = Survey(site, Outcome.NOT_PUBLIC, _without_advice(refusal.message))
            except RefusedError as refusal:
                survey = _refused(site, refusal.status, refusal.message)
            except self._errors_of_ours:
                raise
            except Exception as error:  # One site must not stop the crawl.
                survey = Survey(site, Outcome.FAILED, repr(error))
        return _explained(survey, crawler)

    def _search(self, site: str, crawler: PoliteCrawler) -> Survey:
        def read(content: Content) -> Document:
            with crawler.idle(), crawler.pace.off_the_clock():
                return self._readers.read(content, self._languages)

        crawler.allow(SECONDS_FOR_HOME_PAGE)
        start, home = open_home(site, crawler)
        crawler.allow(SECONDS_FOR_POLICIES)
        if isinstance(home, RefusedError):
            # A site that is down would only be asked in vain for each usual path.
            if home.status in ("unreachable", "too_large"):
                raise home
        elif is_parked(start, home):
            return Survey(site, Outcome.PARKED, f"The domain is parked or for sale, at {home.url}.")
        survey = _of_policies(site, search_site(site, crawler, read))
        return replace(survey, moved_to=_moved_to(site, home))


def _of_policies(site: str, policies: list[Policy]) -> Survey:
    found = tuple(_found(policy) for policy in policies if policy.document.status == "ok")
    missed = [policy for policy in policies if policy.document.status != "ok"]
    if not missed:
        return Survey(site, Outcome.ADDED, policies=found)
    worst = min(missed, key=lambda policy: policy.document.status == "not_a_policy")
    status, title = worst.document.status, KIND_TITLES[worst.kind]
    cause = f"{title}: {_without_advice(worst.document.message or status)}"
    if not found:
        return replace(_refused(site, status, ""), cause=cause)
    return Survey(
        site, Outcome.INCOMPLETE if status == "unreachable" else Outcome.ADDED, cause, found
    )


def _found(policy: Policy) -> FoundPolicy:
    document = policy.document
    reading = Reading(document, policy.content)
    return FoundPolicy(
        kind=policy.kind,
        url=document.source,
        final_url=document.url or document.source,
        text=document.text or "",
        extractor=document.extractor,
        original=reading.original(),
        validators=reading.validators,
    )


def _refused(site: str, status: str, message: str) -> Survey:
    return Survey(site, _OUTCOMES.get(status) or Outcome(status), _without_advice(message))


def _explained(survey: Survey, crawler: PoliteCrawler) -> Survey:
    """Tell a site's wishes apart from its other refusals."""
    is_refusal = survey.outcome in (Outcome.BLOCKED, Outcome.UNREACHABLE)
    if (is_refusal or survey.policies) and (wait := crawler.pace.seconds_to_stay_away()):
        if is_refusal:
            return replace(survey, outcome=Outcome.RATE_LIMITED, stay_away=wait)
        if not {"terms", "privacy"} <= {policy.kind for policy in survey.policies}:
            cause = survey.cause or "The site asked for a wait before its search was over."
            return replace(survey, outcome=Outcome.INCOMPLETE, cause=cause, stay_away=wait)
    if crawler.was_disallowed and survey.outcome == Outcome.BLOCKED:
        return replace(survey, outcome=Outcome.DISALLOWED)
    return survey


def _moved_to(site: str, home: Content | RefusedError) -> str | None:
    if isinstance(home, RefusedError) or not _FRONT_PAGE.fullmatch(URL(home.url or "").path):
        return None
    name = site_name(home.url or "")
    return None if name == site else name


def _without_advice(message: str) -> str:
    """A refusal ends by telling one user what to do next, which is no use in a list of causes."""
    said, stop, _advice = message.rpartition(". ")
    return f"{said}." if stop else message
