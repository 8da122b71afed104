"""The owners' editor. After each edit, its script requests only the advice, not the whole page."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_http_methods

from smallprint.analysis.advice import Advice, advise
from smallprint.analysis.evidence import language_of
from smallprint.report import Finding, Passage
from smallprint.text import limits
from smallprint.text.reading import read_text
from smallprint.web import checking, throttling, wording
from smallprint.web.estimates import estimate_context
from smallprint.web.forms import from_script
from smallprint.web.pasted_links import links_in

MAX_CHARACTERS = 200_000
# The language of a shorter text cannot be detected.
_FEWEST_WORDS = 4
_NOT_YET = "This does not read like terms or a privacy policy yet."
_A_LINK = "This is a link. Paste the policy's text here, or give the link to Check."
_TOO_LONG = f"A draft may have {MAX_CHARACTERS:,} characters. Use Check for a longer policy."


@require_http_methods(["GET", "HEAD", "POST"])
def draft(request: HttpRequest) -> HttpResponse:
    text = _text(request)
    if len(text) > MAX_CHARACTERS:
        return editor(request, 413, error=_TOO_LONG)
    if links_in(text):
        return editor(request, 422, error=_A_LINK)
    if len(text.split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS:
        return editor(request)
    try:
        with throttling.DRAFTS.turn(throttling.client(request)):
            engine = checking.engine()
            advice = advise(engine, engine.examine([read_text(text, "Draft")]))
    except throttling.TooManyError as error:
        response = editor(request, 429, error=str(error))
        response["Retry-After"] = error.seconds
        return response
    if (document := advice.report.documents[0]).message:
        why = _NOT_YET if document.status == "not_a_policy" else wording.reason(document)
        return editor(request, 422, error=why)
    estimate = estimate_context(advice.report.grade, [language := language_of(document)])
    return editor(request, advice=advice, marks=list(_marks(advice)), language=language, **estimate)


def editor(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    if from_script(request):
        get_token(request)  # This renews the cookie from which the script takes its token.
        response = render(request, "web/advice.html", context, status=status)
        add_never_cache_headers(response)
        return response
    # A text that not even a check could take is not sent back.
    if len(text := _text(request)) <= limits.MAX_CHARACTERS:
        context["text"] = text
    return render(request, "web/draft.html", context, status=status)


def _text(request: HttpRequest) -> str:
    # Use the text box's line ends, so that offsets match the page's.
    return request.POST.get("text", "").replace("\r\n", "\n")


def _marks(advice: Advice) -> Iterator[tuple[int, int, str]]:
    """Yield the marks worst first, since a passage can show only one colour."""
    rated: list[tuple[Finding | Passage, str]] = [
        (hit.passage, problem.finding.rating) for problem in advice.problems for hit in problem.hits
    ]
    rated += [(finding, "good") for finding in advice.commitments]
    return ((passage.start, passage.end, rating) for passage, rating in rated)
