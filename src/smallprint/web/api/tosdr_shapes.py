"""Shape our rows as ToS;DR's clients expect. They fail on a null, so blanks are sent instead."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from smallprint.grading import Letter
from smallprint.store.models import Case, Document, Point, Service
from smallprint.store.models.fields import Imported
from smallprint.store.review.grades import rating_of
from smallprint.store.review.sites import sites_in
from smallprint.web.filters import web_link

_UNKNOWN_TIME = datetime(1970, 1, 1, tzinfo=UTC)
# The extension inserts text as HTML, but the apps would show `&lt;` literally. Look-alike
# characters are safe in both.
_WITHOUT_TAGS = str.maketrans("<>", "‹›")


def index(services: list[Service], grades: dict[int, Letter | None]) -> list[dict[str, Any]]:
    """List the graded Services.

    The extension has no icon for an ungraded one, and stops at the first that has a page's domain.
    """
    owners = defaultdict[str, set[int]](set)
    for service in services:
        for site in sites_in(service.url):
            if not site.path:
                owners[site.host].add(service.pk)

    def hosts(service: Service) -> Iterator[str]:
        """A page on another Service's site, such as an app store, must not grade that site."""
        for site in sites_in(service.url):
            if not site.path or all(owners[host] <= {service.pk} for host in site.hosts_upward()):
                yield site.host

    return [
        {
            "id": service.public_id,
            "name": _plain(service.name),
            "url": ",".join(dict.fromkeys(hosts(service))),
            "rating": grades[service.pk],
        }
        for service in services
        if grades[service.pk]
    ]


def service_summary(service: Service, grade: Letter | None) -> dict[str, Any]:
    return {
        "id": service.public_id,
        "name": _plain(service.name),
        "slug": _plain(service.slug),
        "rating": grade or "N/A",
        # ToS;DR too sets the flag once a Service has enough approved Points for a grade.
        "is_comprehensively_reviewed": service.is_comprehensively_reviewed or bool(grade),
        "urls": list(dict.fromkeys(site.host for site in sites_in(service.url))),
        **_times(service),
    }


def document(row: Document) -> dict[str, Any]:
    return {"id": row.public_id, "name": _plain(row.name), "url": web_link(row.url), **_times(row)}


def point(row: Point, case: Case) -> dict[str, Any]:
    return {
        "id": row.public_id,
        "title": _plain(case.title),
        "source": web_link(row.document.url) if row.document else "",
        "status": row.status,
        "analysis": "",
        "document_id": row.document.public_id if row.document else 0,
        **_times(row),
        "case": {
            "id": case.id,
            "weight": case.score or 0,
            "title": _plain(case.title),
            "localized_title": None,
            "description": _plain(case.description),
            "topic_id": case.topic_id or 0,
            "classification": rating_of(row),
            **_times(case),
        },
    }


def _plain(text: str | None) -> str:
    return (text or "").translate(_WITHOUT_TAGS)


def _times(row: Imported) -> dict[str, datetime]:
    created = row.created_at or row.updated_at or _UNKNOWN_TIME
    return {"created_at": created, "updated_at": row.updated_at or created}
