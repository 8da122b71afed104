"""The names of Services and Documents, as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from smallprint.errors import StoreError
from smallprint.store.models import Service
from smallprint.store.models.services import MAX_NAME_LENGTH
from smallprint.store.review.grades import live_services

_NUMBERED = re.compile(r".*\(No\. (\d{1,10})\)")


def checked_name(typed: str) -> str:
    name = typed.strip()
    if not name or not name.isprintable() or len(name) > MAX_NAME_LENGTH:
        raise StoreError(f"Give a name of one line and up to {MAX_NAME_LENGTH} characters.")
    return name


def services_named(name: str) -> list[Service]:
    """Return the live Services that have this name, or this one of `distinct_names`."""
    # Names are compared in Python, because SQLite ignores the case of ASCII letters only.
    services, wanted = live_services().order_by("-public_id"), _comparable(name)
    names = services.values_list("pk", "name")
    keys = [key for key, known in names if _comparable(known) == wanted]
    if not keys and (numbered := _NUMBERED.fullmatch(name.strip())):
        return list(services.filter(public_id=numbered[1]))
    return list(services.filter(pk__in=keys))


def distinct_names(services: Sequence[Service]) -> list[str]:
    """Return a name to type for each Service, with its id if the name alone would not do."""
    names = live_services().values_list("name", flat=True)
    counts = Counter(map(_comparable, names))
    return [
        name
        if (name := (service.name or "").strip()) and counts[_comparable(name)] == 1
        else f"{name} (No. {service.public_id})".lstrip()
        for service in services
    ]


def _comparable(name: str | None) -> str:
    """Unlike a search, this keeps accents and punctuation, which can tell two Services apart."""
    return " ".join(unicodedata.normalize("NFKC", name or "").casefold().split())
