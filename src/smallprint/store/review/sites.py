"""Read a Service's domains, which people have stored as links, in capitals and with typos."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import idna

from smallprint.store.models import Service

_SEPARATORS = re.compile(r"[,;\s]+")
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)+")
_MAX_HOST_LENGTH = 253


@dataclass(frozen=True, slots=True)
class Site:
    """A domain or, if it has a `path`, a part of one. Neither name begins with "www."."""

    domain: str  # As people write it.
    host: str  # As a browser reports it, in ASCII.
    path: str

    def hosts_upward(self) -> list[str]:
        """Return the host and then each domain above it, down to two labels."""
        labels = self.host.split(".")
        return [".".join(labels[first:]) for first in range(len(labels) - 1)]


def site_of(typed: str) -> Site | None:
    try:
        url = urlsplit(typed if re.match(r"(\w+:)?//", typed) else f"//{typed}")
        name = idna.uts46_remap(url.hostname or "", std3_rules=False)
        domain = ".".join(label for label in name.split(".") if label not in ("", "*"))
        domain = domain.removeprefix("www.")
        host = domain if domain.isascii() else idna.encode(domain).decode()
    except ValueError:
        return None
    if len(host) > _MAX_HOST_LENGTH or not _HOST.fullmatch(host):
        return None
    return Site(domain, host, url.path.rstrip("/"))


@lru_cache(100_000)
def sites_in(url: str | None) -> tuple[Site, ...]:
    """Return the sites in a Service's `url`, without what is no domain at all."""
    return tuple(dict.fromkeys(filter(None, map(site_of, _SEPARATORS.split(url or "")))))


def domains_beside_name(service: Service) -> list[str]:
    """A crawl names a Service after its domain, which a list need not repeat."""
    return [domain for domain in domains_of(service) if domain != service.name]


def domains_of(service: Service) -> list[str]:
    return [site.domain + site.path for site in sites_in(service.url)]
