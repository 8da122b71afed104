"""Compare two versions that a visitor pastes or uploads."""

from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from smallprint.analysis.diff import Changes, EditedPassage
from smallprint.render.highlights import Paragraph, highlight
from smallprint.report import NOTICE, Document
from smallprint.text.content import RefusedError
from smallprint.text.limits import MAX_CHARACTERS
from smallprint.web import throttling
from smallprint.web.bounded.steps import Sent
from smallprint.web.diffing import SentVersions
from smallprint.web.edit_lists import SIDES, Side, edit_list
from smallprint.web.pasted_links import links_in

_CALLED: dict[Side, str] = {"old": "earlier version", "new": "later version"}


@dataclass(frozen=True)
class _Anchor:
    """Both texts are on one page, so offsets alone would not tell their passages apart."""

    key: str
    start: int
    end: int
    shown: bool = False


@require_http_methods(["GET", "HEAD", "POST"])
def diff(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, "", 200)
    visitor = throttling.client(request)
    try:
        sent = SentVersions(visitor, _sent(request, "old"), _sent(request, "new"))
        with throttling.CHECKS.turn(visitor):
            return _result(request, *sent.compare())
    except ValidationError as error:
        return _form(request, error.messages[0], 400)
    except RefusedError as refusal:
        return _form(request, f"Nothing was compared. {refusal.message}", 422)
    except throttling.TooManyError as error:
        response = _form(request, str(error), 429)
        response["Retry-After"] = error.seconds
        return response


def _sent(request: HttpRequest, side: Side) -> Sent:
    text, files = request.POST.get(f"{side}_text", ""), request.FILES.getlist(f"{side}_file")
    called = _CALLED[side]
    if len(files) + bool(text.strip()) != 1:
        raise ValidationError(f"For the {called}, either choose one file or paste its text.")
    if files:
        return Sent(files[0].name or called, files[0].open("rb").read())
    if links_in(text):
        raise ValidationError(f"Paste the text of the {called}, rather than a link to it.")
    return replace(Sent.from_text(text), name=f"The {called}")


def _form(request: HttpRequest, error: str, status: int) -> HttpResponse:
    """Return the form, filled in as it was sent. A text that could never be taken is left out."""
    typed = {side: request.POST.get(f"{side}_text", "") for side in SIDES}
    fields = [
        (side, _CALLED[side], text if len(text) <= MAX_CHARACTERS else "")
        for side, text in typed.items()
    ]
    return render(request, "web/diff_form.html", {"fields": fields, "error": error}, status=status)


def _result(request: HttpRequest, versions: list[Document], changes: Changes) -> HttpResponse:
    context = {
        "edits": edit_list(changes, lambda *place: f"#quote-{_anchor(*place).key}", unsure=True),
        "texts": [
            (_CALLED[side], changes.languages.of(side, 0), _paragraphs(side, version, changes))
            for side, version in zip(SIDES, versions, strict=True)
        ],
        "notice": NOTICE,
    }
    return render(request, "web/diff_result.html", context)


def _anchor(side: Side, passage: EditedPassage) -> _Anchor:
    return _Anchor(f"{side}-{passage.start}-{passage.end}", passage.start, passage.end)


def _paragraphs(side: Side, version: Document, changes: Changes) -> list[Paragraph[_Anchor]]:
    passages = filter(None, (getattr(edit, side) for edit in changes.edits))
    return highlight(version.text or "", [*dict.fromkeys(_anchor(side, p) for p in passages)])
