"""The content of a report as plain text, which each output format must still escape."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from smallprint.cases import Catalogue
from smallprint.render.certainty import (
    accuracy_words,
    cannot_vouch_words,
    commonness_words,
    grade_words,
    left_out_words,
    not_counted_words,
    sureness,
)
from smallprint.render.languages import is_ungraded, language_notes
from smallprint.report import Answer, Document, Fact, Finding, Passage, Report
from smallprint.text.language import ENGLISH
from smallprint.text.markup import clean

CREDIT = "Cases and training data: ToS;DR contributors (tosdr.org), CC BY-SA 3.0."
UNSURE_WARNING = "These are often wrong, so read the quote."
STATED = "stated"
_LONGEST_HEADING = 120
_HEADINGS = {
    "blocker": "Blockers",
    "bad": "Bad",
    "neutral": "Neutral",
    "good": "Good",
    "unsure": "Unsure findings",
    "unfound": "Not found (closest passages only)",
}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


Quoting = Finding | Passage | Fact | Answer


class Headed(Protocol):
    @property
    def heading(self) -> str | None: ...


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A finding, a Fact or an Answer. `key` names its quote in the text, for a page to link to.

    `tone` is a rating, or "stated" for what has none.
    """

    title: str
    remarks: str
    tone: str = STATED
    key: int | str | None = None
    quote: str = ""
    under: str = ""
    source: str = ""
    page: int | None = None
    place: str = ""
    explanation: str = ""
    also: str = ""
    language: str = ENGLISH

    @property
    def notes(self) -> str:
        return " · ".join(filter(None, (self.remarks, self.under)))


@dataclass(frozen=True)
class Section:
    kind: str
    heading: str
    entries: list[Entry]


@dataclass(frozen=True)
class Outline:
    """`left_out` says how many unsure findings `sections` lacks, and how to see them."""

    headline: str
    tally: str
    problems: list[str]
    sections: list[Section]
    coverage: str = ""
    accuracy: str = ""
    left_out: str = ""
    cannot_vouch_for: str = ""
    caveats: Sequence[str] = ()


def outline(report: Report, catalogue: Catalogue, *, unsure: bool = False) -> Outline:
    grade, names = report.grade, document_names(report)
    problems = [
        printable(f"{name} was not analysed ({document.status}). {document.message}")
        for name, document in zip(names, report.documents, strict=True)
        if document.status != "ok"
    ]
    if len(problems) == len(report.documents):
        return Outline("No grade", "Nothing could be analysed.", problems, [])
    why_not = (
        "the language is experimental" if is_ungraded(report.languages) else "too little evidence"
    )
    headline = f"Provisional grade {grade_words(grade)}" if grade.letter else f"No grade: {why_not}"
    models = dict.fromkeys([report.model, *(d.model for d in report.documents if d.model)])
    blockers = "blocker" if grade.blocker == 1 else "blockers"
    by_kind: dict[str, list[Entry]] = {kind: [] for kind in _HEADINGS}
    for finding in report.findings:
        by_kind[_kind(finding)].append(_entry(report, finding, catalogue))
    left_out = "" if unsure else left_out_words(len(by_kind.pop("unsure")), "finding")
    return Outline(
        headline=headline if grade.complete else f"{headline} (incomplete)",
        tally=f"Counted: {grade.blocker} {blockers}, {grade.bad} bad, {grade.good} good.",
        problems=problems,
        sections=[
            Section(kind, _HEADINGS[kind], entries) for kind, entries in by_kind.items() if entries
        ],
        coverage=(
            f"Checked {len(catalogue) - len(report.not_checked)} of {len(catalogue)} Cases "
            f"with model {printable(' and '.join(models))}. "
            "A Case that was not found may still apply."
        ),
        accuracy=accuracy_words(report.grade_accuracy) if grade.letter else "",
        left_out=left_out and f"{left_out} Add --unsure to see what was found.",
        cannot_vouch_for=cannot_vouch_words(report.cannot_vouch_for, catalogue),
        caveats=language_notes(report.languages, questions=report.answers is not None),
    )


def entry_at(report: Report, passage: Quoting, title: str, remarks: Iterable[str] = ()) -> Entry:
    source = document_names(report)[passage.document]
    return Entry(
        title=title,
        remarks=", ".join(filter(None, remarks)),
        quote=quoted(passage),
        under=under(passage),
        source=source,
        page=passage.page,
        language=report.documents[passage.document].language or ENGLISH,
        place=_place(source, report.documents[passage.document], passage),
    )


def document_names(report: Report) -> list[str]:
    """Name each document by its source, with its number if another has the same one."""
    sources = [printable(document.source) for document in report.documents]
    return [
        source if sources.count(source) == 1 else f"{source} (document {number})"
        for number, source in enumerate(sources, 1)
    ]


def printable(text: str) -> str:
    """Replace unprintable characters. File names and messages can hold terminal control codes."""
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(passage: Quoting) -> str:
    quote = f"“{clean(passage.quote)}”"
    return f"[{passage.lead_in}] {quote}" if passage.lead_in else quote


def under(passage: Headed) -> str:
    """Name the passage's heading, or return "" if it has none."""
    heading = printable(" ".join((passage.heading or "").split()))
    more = "…" * (len(heading) > _LONGEST_HEADING)
    return heading and f"under “{heading[:_LONGEST_HEADING]}{more}”"


def line_at(text: str, offset: int) -> int:
    before = text[:offset]
    return 1 + before.count("\n") + before.count("\r") - before.count("\r\n")


def _kind(finding: Finding) -> str:
    return finding.rating if finding.shown else "unsure" if finding.found else "unfound"


def _entry(report: Report, finding: Finding, catalogue: Catalogue) -> Entry:
    remarks = [
        # The section of unsure findings does not give their rating.
        finding.rating if _kind(finding) == "unsure" else "",
        sureness(finding.probability, finding.level)
        if finding.found
        else f"score {finding.score:.2f} of {finding.threshold:.2f} needed",
        commonness_words(finding.commonness),
        not_counted_words(finding, catalogue),
    ]
    return replace(
        entry_at(report, finding, finding.title, remarks),
        key=finding.case_id if finding.found else None,
        tone=finding.rating,
        explanation=catalogue[finding.case_id].explanation,
    )


def _place(source: str, document: Document, passage: Quoting) -> str:
    if passage.page:
        return f"{source}, page {passage.page}"
    if document.extractor or document.url:
        return source  # The user has no file whose line numbers match this text.
    return f"{source}:{line_at(document.text or '', passage.start)}"
