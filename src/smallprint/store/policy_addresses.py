"""Find Documents by their address, however it is written."""

import hashlib
import re
from collections.abc import Collection
from urllib.parse import unquote

from django.db.models import Exists, OuterRef

from smallprint.batching import batches
from smallprint.store.domains import counts_as_stored
from smallprint.store.models import Document, PolicyAddress, Service
from smallprint.store.writing import writing

_PARTS = re.compile(r"(?:https?://)?(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.I | re.DOTALL)
# These say only where a visitor came from.
_TRACKING = re.compile(r"(?:utm_\w+|ref|referrer|gclid|fbclid)=", re.IGNORECASE)
# Thousands of Services can link to a policy on a platform.
_MOST_SERVICES = 20


def address_key(url: str) -> str:
    """The scheme, "www.", a last slash, tracking parameters and an anchor make no difference."""
    parts = _PARTS.match(url.strip())
    host, path, query, fragment = parts.groups() if parts else (url, "", "", "")
    parameters = sorted(p for p in query.split("&") if p and not _TRACKING.match(p))
    route = fragment if fragment.startswith(("/", "!")) else ""
    plain = f"{host.lower()}{unquote(path).rstrip('/')}?{'&'.join(parameters)}#{route}"
    return hashlib.blake2b(plain.encode(errors="replace"), digest_size=16).hexdigest()


def index_addresses(documents: Collection[int]) -> None:
    """Call this inside `writing`."""
    PolicyAddress.objects.filter(document__in=documents).delete()
    rows = Document.objects.filter(pk__in=documents, url__isnull=False, current__isnull=False)
    PolicyAddress.objects.bulk_create(
        PolicyAddress(document_id=document, key=key, document_url=url or "", version_key=version)
        for document, url, version, final in rows.values_list(
            "pk", "url", "current", "current__url"
        )
        for key in {address_key(url or ""), address_key(final or url or "")}
    )


def index_changed_addresses() -> None:
    """Catch up with the Documents that were added or changed since the last crawl."""
    indexed = PolicyAddress.objects.filter(
        document=OuterRef("pk"), document_url=OuterRef("url"), version_key=OuterRef("current")
    )
    changed = Document.objects.filter(~Exists(indexed), url__isnull=False)
    for batch in batches(list(changed.values_list("pk", flat=True)), 500):
        with writing():
            index_addresses(batch)


def services_with(keys: Collection[str]) -> list[Service]:
    """Return the Services that have a Document at one of these addresses, oldest first."""
    addresses = PolicyAddress.objects.filter(
        counts_as_stored("document__service"), document__url__isnull=False
    )
    services = addresses.order_by("pk").values_list("document__service", flat=True)
    found = {service for key in keys for service in services.filter(key=key)[:_MOST_SERVICES]}
    return list(Service.objects.filter(pk__in=found).order_by("public_id"))
