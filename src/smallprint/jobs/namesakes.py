"""Tell that a Service with no domain, as from an archive, is that of a site.

The name alone would join two companies that share it, and the text alone would join two users of
one template. So both must agree.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from django.utils.text import slugify

from smallprint.store.domains import counts_as_stored
from smallprint.store.models import Domain, Service
from smallprint.store.models.services import DELETED
from smallprint.text.likeness import Likeness

# The share of phrases that makes a text an edition of a document with the same title.
_SAME_POLICY = 0.4


class ServicesWithoutDomains:
    """Their names are read once, because a crawl asks about every site."""

    def __init__(self) -> None:
        self._by_name = defaultdict[str, list[int]](list)
        services = Service.objects.filter(domains=None).values_list("pk", "name")
        for key, name in services.iterator():
            self._by_name[_letters(name or "")].append(key)

    def of_site(self, hosts: Iterable[str], texts: Iterable[str]) -> Service | None:
        names = {name for host in hosts for name in _names_of(host)}
        keys = [key for name in names for key in self._by_name.get(name, ())]
        named = Service.objects.filter(counts_as_stored(), pk__in=keys) if keys else ()
        return _with_policy(named, texts)


def service_of_name(name: str, texts: Iterable[str]) -> Service | None:
    """Return the Service that has a domain like this name, and an edition of one of the texts."""
    if not (words := slugify(name.replace(".", " ")).split("-"))[0]:
        return None
    domains = Domain.objects.filter(counts_as_stored("service"), host__startswith=words[0])
    named = (each for each in domains.filter(path="") if _letters(name) in _names_of(each.host))
    return _with_policy({domain.service for domain in named}, texts)


def _with_policy(services: Iterable[Service], texts: Iterable[str]) -> Service | None:
    ordered = sorted(services, key=lambda service: (service.status == DELETED, service.public_id))
    ours = list(map(Likeness, texts)) if ordered else []
    for service in ordered:
        for text in service.documents.values_list("current__text", flat=True):
            theirs = Likeness(text or "")
            if any(theirs.share(each) >= _SAME_POLICY for each in ours):
                return service
    return None


def _names_of(host: str) -> set[str]:
    """Return "acme", "acmeco" and "acmecouk" for acme.co.uk."""
    labels = host.split(".")
    return {_letters("".join(labels[:end])) for end in range(1, len(labels) + 1)} - {""}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())
