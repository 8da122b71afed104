"""Say where each breach is, as compilers do, so that editors and CI can link to it."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.questions.question import Question
from smallprint.fetching.sources import Reading
from smallprint.gating.rules import Breach
from smallprint.render.outline import line_at, printable, quoted
from smallprint.text.decoding import decode
from smallprint.text.quotes import QuoteFinder

# A page's metadata, comments and scripts often repeat a clause. They are removed so that the
# reported line is that of the visible copy.
_UNSEEN = re.compile(r"<meta\s[^<>]*>|<!--.*?(?:-->|\Z)|<script\b.*?(?:</script>|\Z)", re.I | re.S)


def breach_lines(breaches: Sequence[Breach], readings: Sequence[Reading]) -> Iterator[str]:
    pages = {index: page for index, r in enumerate(readings) if (page := _page_source(r))}
    for breach in breaches:
        passage = breach.hit.passage
        document = readings[passage.document].document
        place, text = document.source, document.text or ""
        if passage.page:
            place += f": page {passage.page}"
        elif not document.extractor:
            place += f":{line_at(text, passage.start)}"
        elif (page := pages.get(passage.document)) and (spans := page.occurrences(passage.quote)):
            copies_before = text.count(passage.quote, 0, passage.start)
            place += f":{line_at(page.text, spans[min(copies_before, len(spans) - 1)][0])}"
        yield printable(f"{place}: {_description(breach)} {quoted(passage)}")


def _description(breach: Breach) -> str:
    about = breach.about
    if isinstance(about, Question):
        return f"question: {about.statement} [Question {about.id}]"
    return f"{about.rating}: {about.title} [Case {about.id}, {breach.level}]"


def _page_source(reading: Reading) -> QuoteFinder | None:
    """Return a finder for a page's HTML, whose line numbers differ from the extracted text's."""
    if not reading.content or not (reading.document.extractor or "").startswith("html/"):
        return None
    return QuoteFinder(_UNSEEN.sub(lambda m: re.sub(r"[^\r\n]", "", m[0]), decode(reading.content)))
