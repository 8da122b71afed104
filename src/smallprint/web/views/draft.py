"""The owners' editor. After each edit, its script requests only the advice, not the whole page."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from smallprint.analysis.advice import Advice, advise
from smallprint.report import Finding, Passage
from smallprint.text.reading import read_text
from smallprint.web import checking, throttling
from smallprint.web.estimates import estimate_context
from smallprint.web.forms import from_script

MAX_CHARACTERS = 200_000
# The language of a shorter text cannot be detected.
_FEWEST_WORDS = 4
_NOT_YET = "This does not read like terms or a privacy policy yet."
_TOO_LONG = f"A draft may have {MAX_CHARACTERS:,} characters. Use Check for a longer policy."


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def draft(request: HttpRequest) -> HttpResponse:
    # Use the text box's line ends, so that offsets match the page's.
    text = request.POST.get("text", "").replace("\r\n", "\n")

    def page(status: int = 200, **context: Any) -> HttpResponse:
        template = "web/advice.html" if from_script(request) else "web/draft.html"
        return render(request, template, context | {"text": text}, status=status)

    if len(text) > MAX_CHARACTERS:
        return page(413, error=_TOO_LONG)
    if len(text.split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS:
        return page()
    try:
        with throttling.DRAFTS.turn(request):
            engine = checking.engine()
            advice = advise(engine, engine.examine([read_text(text, "Draft")]))
    except throttling.TooManyError as error:
        response = page(429, error=str(error))
        response["Retry-After"] = error.seconds
        return response
    if (document := advice.report.documents[0]).message:
        return page(422, error=_NOT_YET if document.status == "not_a_policy" else document.message)
    return page(advice=advice, marks=list(_marks(advice)), **estimate_context(advice.report.grade))


def _marks(advice: Advice) -> Iterator[tuple[int, int, str]]:
    """Yield the marks worst first, since a passage can show only one colour."""
    rated: list[tuple[Finding | Passage, str]] = [
        (hit.passage, problem.finding.rating) for problem in advice.problems for hit in problem.hits
    ]
    rated += [(finding, "good") for finding in advice.commitments]
    return ((passage.start, passage.end, rating) for passage, rating in rated)
