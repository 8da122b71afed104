"""Find the stored Service that a site is another domain of."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from smallprint.fetching.ownership import registered_domain
from smallprint.fetching.sources import KIND_TITLES
from smallprint.fetching.urls import parse_url
from smallprint.jobs.crawl.survey import Survey
from smallprint.jobs.namesakes import ServicesWithoutDomains
from smallprint.store.domains import services_at
from smallprint.store.models import PolicyAddress, Service
from smallprint.store.models.services import DELETED
from smallprint.store.policy_addresses import address_key, services_with
from smallprint.text.content import RefusedError

# A Service's first domains say whose it is. Thousands more may only lead to it.
_TELLING_DOMAINS = 50


class _Address(NamedTuple):
    key: str
    owner: str | None
    is_about_cookies: bool


class Match(NamedTuple):
    service: Service
    reason: str


def same_service(survey: Survey, without_domains: ServicesWithoutDomains) -> Match | None:
    if survey.moved_to and (moved := services_at([survey.moved_to])):
        return Match(moved[survey.moved_to], f"It redirects to {survey.moved_to}.")
    urls = {address_key(url): (url, p) for p in survey.policies for url in (p.final_url, p.url)}
    ours = [_Address(key, _owner(p.url), p.kind == "cookies") for key, (_, p) in urls.items()]
    owners = set(map(_owner, filter(None, (survey.site, survey.moved_to))))
    own = _telling(ours, owners)
    candidates = services_with([address.key for address in own])
    for service in sorted(candidates, key=lambda service: service.status == DELETED):
        if key := _shared(own, owners, service):
            return Match(service, f"It leads to the same policy, {urls[key][0]}.")
    hosts, texts = filter(None, (survey.site, survey.moved_to)), (p.text for p in survey.policies)
    if namesake := without_domains.of_site(hosts, texts):
        return Match(namesake, "It has the name and a policy of a service that had no domain.")
    return None


def hosts_its_policies(site: str, survey: Survey) -> bool:
    return any(_owner(policy.url) == _owner(site) for policy in survey.policies)


def _shared(ours: list[_Address], owners: set[str | None], service: Service) -> str | None:
    """Return the key of an address that makes the site and the Service one, if any does."""
    stored = PolicyAddress.objects.filter(document__service=service)
    hosts = service.domains.order_by("pk").values_list("host", flat=True)
    their_owners = set(map(_owner, hosts[:_TELLING_DOMAINS]))
    theirs = _telling(
        [
            _Address(key, _owner(url), name == KIND_TITLES["cookies"])
            for key, url, name in stored.values_list("key", "document_url", "document__name")
        ],
        their_owners,
    )
    our_keys, their_keys = _keys(ours), _keys(theirs)
    # On a third party's host, one common page beside two different ones is the host's own policy.
    agree = our_keys <= their_keys or their_keys <= our_keys or not their_owners
    shared = (address for address in ours if address.key in their_keys)
    return next((a.key for a in shared if agree or a.owner in owners | their_owners), None)


def _telling(addresses: list[_Address], owners: Collection[str | None]) -> list[_Address]:
    """Return the addresses that say who a site is.

    Unrelated sites link to the same platform's privacy policy beside their own terms, and to the
    same page about cookies.
    """
    main = [address for address in addresses if not address.is_about_cookies] or addresses
    return [address for address in main if address.owner in owners] or main


def _keys(addresses: Iterable[_Address]) -> set[str]:
    return {address.key for address in addresses}


def _owner(address: str) -> str | None:
    try:
        return registered_domain(parse_url(address if "://" in address else f"https://{address}"))
    except RefusedError:
        return None
