"""What changed in services' documents, as pages and as Atom feeds."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.http import require_safe

from smallprint.render.outline import printable
from smallprint.report import NOTICE
from smallprint.store.changes import history
from smallprint.store.review.grades import live_services
from smallprint.web.filters import name
from smallprint.web.history import entries
from smallprint.web.settings import public_url

_PAGE_SIZE, _FEED_SIZE = 20, 50
# A rewritten policy has hundreds of edits, which only its own page lists in full.
_EDITS_IN_A_LIST, _EDITS_IN_A_FEED = 20, 50


@require_safe
def changes(request: HttpRequest, id: int | None = None) -> HttpResponse:
    """List the changes. A Service's own page also lists those that are not notable."""
    service = None if id is None else get_object_or_404(live_services(), public_id=id)
    listed = history().filter(service=service) if service else history().filter(notable=True)
    page = Paginator(listed, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"service": service, "page": page, "entries": [*entries(page, most=_EDITS_IN_A_LIST)]}
    return render(request, "web/changes.html", context)


@require_safe
def change(request: HttpRequest, id: int) -> HttpResponse:
    found = get_object_or_404(history(), pk=id)
    context = {
        "service": found.service,
        "entries": [*entries([found], unsure="unsure" in request.GET)],
        "alone": True,
    }
    return render(request, "web/changes.html", context)


@require_safe
def feed(request: HttpRequest, id: int | None = None) -> HttpResponse:
    service = None if id is None else get_object_or_404(live_services(), public_id=id)
    listed = history().filter(service=service) if service else history()
    site = public_url() or request.build_absolute_uri("/").rstrip("/")
    atom = Atom1Feed(
        title=_in_xml(
            f"Smallprint: changes at {name(service)}" if service else "Smallprint: changes"
        ),
        link=site + (reverse("history", args=[id]) if service else reverse("changes")),
        description=NOTICE,
        subtitle=NOTICE,
        author_name="Smallprint",
        feed_url=site + request.path,
        language="en",
    )
    for entry in entries(listed.filter(notable=True)[:_FEED_SIZE], most=_EDITS_IN_A_FEED):
        link = site + reverse("change", args=[entry.change.pk])
        body = render_to_string(
            "web/change_edits.html", {"entry": entry, "notice": NOTICE, "site": site}
        )
        atom.add_item(
            title=_in_xml(f"{name(entry.change.service)}: {entry.edits.summary}"),
            link=link,
            unique_id=link,
            description=_in_xml(body),
            updateddate=entry.change.created_at,
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _in_xml(text: str) -> str:
    """Replace the characters that XML cannot hold, even when they are escaped."""
    return printable(" ".join(text.split())).translate({0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD})
