"""A Document's stored versions, and the comparison of any two."""

from dataclasses import dataclass

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.dateformat import format as format_date
from django.views.decorators.http import require_safe

from smallprint.analysis.diff import EditedPassage
from smallprint.render.highlights import highlight
from smallprint.report import NOTICE
from smallprint.store.models import Document, TextVersion
from smallprint.text.content import RefusedError
from smallprint.text.reading import read_text
from smallprint.web import throttling
from smallprint.web.diffing import compare_versions
from smallprint.web.edit_lists import SIDES, EditList, Side, edit_list
from smallprint.web.quote_links import linked_anchors
from smallprint.web.version_links import passage_link


@dataclass(frozen=True)
class _Version:
    id: int
    label: str


@require_safe
def version(request: HttpRequest, id: int, version_id: int) -> HttpResponse:
    document = _document(id)
    stored = get_object_or_404(document.versions.defer("original"), pk=version_id)
    context = {
        "document": document,
        "version": stored,
        "paragraphs": highlight(stored.text or "", linked_anchors(request)),
    }
    return render(request, "web/version.html", context)


@require_safe
def compare(request: HttpRequest, id: int) -> HttpResponse:
    """List the versions, and compare the two that the address names, if it does."""
    document = _document(id)
    versions = _versions(document)
    ids = [each.id for each in versions]
    chosen: dict[Side, int] = {"old": ids[:2][-1], "new": ids[0]}

    def page(status: int = 200, **more: object) -> HttpResponse:
        context = {"document": document, "versions": versions, "chosen": chosen, "notice": NOTICE}
        return render(request, "web/versions.html", context | more, status=status)

    if not any(side in request.GET for side in SIDES):
        return page()
    try:
        field = forms.TypedChoiceField(choices=[(key, key) for key in ids], coerce=int)
        chosen |= {side: field.clean(request.GET.get(side)) for side in SIDES}
        return page(edits=_compared(throttling.client(request), document, chosen))
    except forms.ValidationError:
        return page(404, error="Choose two of this document's versions.")
    except RefusedError as refusal:
        return page(422, error=f"Nothing was compared. {refusal.message}")
    except throttling.TooManyError as error:
        response = page(429, error=str(error))
        response["Retry-After"] = error.seconds
        return response


def _document(id: int) -> Document:
    return get_object_or_404(Document.objects.live().select_related("service"), public_id=id)


def _versions(document: Document) -> list[_Version]:
    """Return the latest first. They are numbered, because two can be of the same minute."""
    rows = document.versions.order_by("created_at", "pk").values_list("pk", "created_at")
    return [
        _Version(
            key,
            f"{number}: {format_date(at, 'j M Y, H:i')}"
            + " (present)" * (key == document.current_id),
        )
        for number, (key, at) in enumerate(rows, 1)
    ][::-1]


def _compared(visitor: str, document: Document, chosen: dict[Side, int]) -> EditList:
    def link(side: Side, passage: EditedPassage) -> str:
        return passage_link(document.public_id, chosen[side], passage.start, passage.end)

    with throttling.CHECKS.turn(visitor):
        texts = TextVersion.objects.values_list("text", flat=True)
        versions = [
            read_text(texts.get(pk=chosen[side]) or "", f"The {side} version") for side in SIDES
        ]
        return edit_list(compare_versions(visitor, versions), link, unsure=True)
