"""Stored Services side by side. The address names them, so that it can be shared."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from limits import parse

from smallprint.analysis.side_by_side.table import FEWEST_SERVICES, MOST_SERVICES, side_by_side
from smallprint.render.side_by_side import caveats
from smallprint.render.side_by_side.html import tables_html
from smallprint.render.side_by_side.outline import Entry, Value
from smallprint.report import NOTICE, Document
from smallprint.store.models import Service
from smallprint.store.naming import distinct_names
from smallprint.store.review.grades import live_services
from smallprint.store.review.search import search_services
from smallprint.store.review.sites import domains_beside_name
from smallprint.store.side_by_side.column import NOT_EXAMINED, stored_column
from smallprint.store.writing import snapshot
from smallprint.web import checking, throttling, wording
from smallprint.web.quote_links import quote_link

_ID = re.compile("[0-9]{1,10}")
_MOST_OFFERED = 8
# Like any page, it also takes turns: one at a time for a visitor, and two at once in all.
_RATE = parse("60/minute")


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    ids = list(dict.fromkeys(request.GET.getlist("service")))
    chosen = _services(ids[:MOST_SERVICES])
    context = _picker(chosen, request.GET.get("q", "")[:200])
    if len(ids) > MOST_SERVICES:
        context["error"], status = f"At most {MOST_SERVICES} services fit side by side.", 400
    elif len(chosen) < len(ids):
        context["error"], status = "A service in this address is not in the store.", 404
    else:
        status = 200
    try:
        # The search's results come alone, so that they are not lost above a long table.
        if len(chosen) >= FEWEST_SERVICES and "q" not in request.GET:
            throttling.spend(_RATE, "comparisons", throttling.client(request))
            context |= _comparison(chosen, unsure="unsure" in request.GET)
    except throttling.TooManyError as error:
        response = render(request, "web/side_by_side.html", context | {"error": error}, status=429)
        response["Retry-After"] = error.seconds
        return response
    return render(request, "web/side_by_side.html", context, status=status)


def _services(ids: Iterable[str]) -> list[Service]:
    wanted = dict.fromkeys(int(id) for id in ids if _ID.fullmatch(id))
    known = live_services().in_bulk(wanted, field_name="public_id")
    return [known[id] for id in wanted if id in known]


def _address(services: Iterable[Service]) -> str:
    query = urlencode([("service", service.public_id) for service in services])
    return f"{reverse('compare')}?{query}".rstrip("?")


def _picker(chosen: list[Service], query: str) -> dict[str, Any]:
    matches = search_services(query)[: _MOST_OFFERED + len(chosen)]
    offered = [service for service in matches if service not in chosen][:_MOST_OFFERED]
    return {
        "query": query,
        "address": _address(chosen),
        "chosen": [(each, _address(s for s in chosen if s != each)) for each in chosen],
        "offered": [(s, domains_beside_name(s)[:2], _address([*chosen, s])) for s in offered],
        "has_room": len(chosen) < MOST_SERVICES,
        "has_enough": len(chosen) >= FEWEST_SERVICES,
    }


def _comparison(services: list[Service], *, unsure: bool) -> dict[str, Any]:
    engine, named = checking.engine(), zip(services, distinct_names(services), strict=True)
    with snapshot():
        columns = [stored_column(service, name, engine) for service, name in named]
    table = side_by_side(columns, engine.catalogue, unsure=unsure)
    return {
        "tables": mark_safe(tables_html(table, _link)),
        "notice": f"{NOTICE} {caveats.NOT_A_NO}",
        "problems": caveats.problems(table, _reason),
        "left_out": caveats.left_out_words(table),
        "closing": [*caveats.legend(table), *caveats.coverage(table, engine)],
    }


def _reason(document: Document) -> str:
    return NOT_EXAMINED if NOT_EXAMINED in (document.message or "") else wording.reason(document)


def _link(entry: Entry, value: Value) -> str:
    """A grade, or an approved Point without a quote, leads to the Service's page."""
    if not (stored := entry.column.stored):
        return ""
    if quoted := value.quoted:
        return quote_link(stored.document_ids[quoted.document], quoted.start, quoted.end)
    return reverse("service", args=[stored.service_id]) if entry.state == "found" else ""
