"""Keep the table of domains in step with Services' `url`, which imports and exports carry."""

from collections.abc import Collection, Iterable

from django.db.models import Q

from smallprint.store.models import Domain, Service
from smallprint.store.models.services import DELETED
from smallprint.store.review.sites import sites_in


def index_domains(services: Collection[Service]) -> None:
    """Call this inside `writing`, after saving Services whose `url` may have changed."""
    Domain.objects.filter(service__in=services).delete()
    Domain.objects.bulk_create(
        Domain(service=service, host=site.host, path=site.path)
        for service in services
        for site in sites_in(service.url)
    )


def add_domains(service: Service, domains: Iterable[str]) -> None:
    """Save the Service with these domains after its own. Call this inside `writing`."""
    known = dict.fromkeys(filter(None, (service.url or "").split(",")))
    new = [domain for domain in dict.fromkeys(domains) if domain not in known]
    service.url = ",".join((*known, *new))
    service.save()
    # Thousands of sites can lead to one Service, so its other rows are left alone.
    for site in sites_in(",".join(new)):
        service.domains.get_or_create(host=site.host, path=site.path)


def services_at(hosts: Collection[str]) -> dict[str, Service]:
    """Return the Service of each host that has one. A live one comes before a removed one."""
    domains = Domain.objects.filter(counts_as_stored("service"), host__in=hosts, path="")
    found = sorted(
        domains.select_related("service"),
        key=lambda domain: (domain.service.status != DELETED, -domain.service.public_id),
    )
    return {domain.host: domain.service for domain in found}


def counts_as_stored(service: str = "") -> Q:
    """A Service that a curator removed counts, or a crawl would bring it back.

    One that came from ToS;DR as deleted does not. `service` is the query's path to the Service.
    """
    path = service and f"{service}__"
    return ~Q(**{f"{path}status": DELETED}) | Q(**{f"{path}amendments__column": "status"})
