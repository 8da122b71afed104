"""Find Services by name, domain or link.

Names are compared and sorted in Python, because each database has its own rules for case and order,
and neither ignores accents.
"""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from smallprint.store.models import Service
from smallprint.store.review.grades import live_services
from smallprint.store.review.sites import Site, site_of, sites_in

# Unicode does not split these letters into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łøđðħıæœþ", "l o d d h i ae oe th".split(), strict=True))
    | dict.fromkeys("'’‘ʼ", "")
    | dict.fromkeys("-‐–—", " ")
)
_LEADING_SIGNS = re.compile(r"^\W+")
# How well a Service matches, best first.
_THE_PAGE, _THE_DOMAIN, _THE_NAME, _A_DOMAIN_ABOVE, _IN_PART = range(5)

_Closeness = tuple[int, int]


@dataclass(frozen=True)
class Matches:
    """Services in order. Only the slice that is asked for is loaded."""

    keys: list[int]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, part: slice) -> list[Service]:
        services = Service.objects.in_bulk(keys := self.keys[part])
        return [services[key] for key in keys if key in services]

    def first(self) -> Service | None:
        return next(iter(self[:1]), None)


def search_services(query: str) -> Matches:
    """Return the closest matches first, then by popularity and name. An empty query finds all."""
    query = query.replace("\0", "").strip()
    words, site, found = _folded(query), site_of(query), []
    for key, name, url, rank in live_services().values_list("pk", "name", "url", "rank"):
        if closeness := _closeness(words, site, name, url) if query else (_IN_PART, 0):
            found.append((closeness, rank or math.inf, _alphabetical(name), key))
    return Matches([key for *_, key in sorted(found)])


def _closeness(
    words: str, site: Site | None, name: str | None, url: str | None
) -> _Closeness | None:
    matches = [_site_closeness(site, own) for own in sites_in(url)] if site else []
    if words and words == _folded_stored(name):
        matches.append((_THE_NAME, 0))
    elif words and (words in _folded_stored(name) or words in _folded_stored(url)):
        matches.append((_IN_PART, 0))
    return min(filter(None, matches), default=None)


def _site_closeness(wanted: Site, own: Site) -> _Closeness | None:
    """The second number puts the nearest of the domains above first."""
    if own.path:
        if own.host == wanted.host and f"{wanted.path}/".startswith(f"{own.path}/"):
            return _THE_PAGE, -len(own.path)
    elif own.host == wanted.host:
        return _THE_DOMAIN, 0
    elif wanted.host.endswith(f".{own.host}"):
        return _A_DOMAIN_ABOVE, -len(own.host)
    return (_IN_PART, 0) if wanted.host in own.host else None


@lru_cache(100_000)
def _alphabetical(name: str | None) -> tuple[bool, str]:
    """Services without a name come last."""
    letters = _LEADING_SIGNS.sub("", _folded_stored(name))
    return not letters, letters


@lru_cache(200_000)
def _folded_stored(text: str | None) -> str:
    return _folded(text or "")


def _folded(text: str) -> str:
    """Drop the differences of case, accent, width and spacing, in any script."""
    split = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    kept = (c for c in split if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")
    return " ".join("".join(kept).translate(_PLAIN_LETTERS).split())
