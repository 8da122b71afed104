"""Everything that a report shows, in the order that every format follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from smallprint.analysis.questions.question import Question
from smallprint.cases import Catalogue
from smallprint.render.highlights import Highlight, Paragraph, highlight
from smallprint.render.outline import STATED, Outline, Section, outline
from smallprint.render.stated import answer_entry, fact_entries, quote_key
from smallprint.render.summary import Summary, summary
from smallprint.report import Answer, Fact, Report


@dataclass(frozen=True)
class Layout:
    """`summary` is None if nothing was read. `more` says what a summary alone leaves out."""

    page: Outline
    summary: Summary | None
    more: str = ""


def layout(
    report: Report,
    catalogue: Catalogue,
    *,
    unsure: bool = False,
    full: bool = True,
    questions: Sequence[Question] = (),
) -> Layout:
    page = outline(report, catalogue, unsure=unsure)
    if not any(document.status == "ok" for document in report.documents):
        return Layout(page, None)
    opening = summary(report, catalogue, questions)
    if not full:
        brief = Outline(page.headline, page.tally, page.problems, [], caveats=page.caveats)
        return Layout(brief, opening, _more(report))
    stated = [
        Section("facts", "Quotes for the facts", fact_entries(report)),
        Section("answers", "Answers", [answer_entry(report, a) for a in report.answers or ()]),
    ]
    sections = [*page.sections, *(section for section in stated if section.entries)]
    return Layout(replace(page, sections=sections), opening)


def marked_text(report: Report, document: int) -> list[Paragraph[Highlight]]:
    """Return a document's paragraphs, with every quote that an entry links to."""
    findings = [
        Highlight(f.case_id, f.start, f.end, f.rating, f.title, f.shown)
        for f in report.findings
        if f.found and f.document == document
    ]
    passages: list[Fact | Answer] = [*report.facts, *(a for a in report.answers or () if a.found)]
    stated = {
        quote_key(each): Highlight(quote_key(each), each.start, each.end, STATED, "", shown=False)
        for each in passages
        if each.document == document
    }
    return highlight(report.documents[document].text or "", [*findings, *stated.values()])


def _more(report: Report) -> str:
    shown = sum(finding.shown for finding in report.findings)
    findings = f"all {shown} findings" if shown > 1 else "any other findings"
    return f"Add --full for {findings}, whole quotes, the facts' quotes and the grade's accuracy."
