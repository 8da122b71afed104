"""What is known of one service, whether it was read just now or is in the store."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.analysis.questions.question import Question
from smallprint.grading import Letter
from smallprint.report import Answer, Document, Fact, Finding, Grade, LanguageRead, Report
from smallprint.text.screening import screen

State = Literal["found", "unsure", "not_found", "not_checked", "not_read"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Quote:
    """The words that show a Case. `document` is an index in the Column's `documents`."""

    document: int
    start: int
    end: int
    quote: str
    lead_in: str | None = None
    page: int | None = None
    heading: str | None = None


Quoted = Quote | Fact | Answer


@dataclass(frozen=True, slots=True)
class Cell:
    """`reviewed` means that a curator approved it, and `outweighed` that a finding denies it."""

    state: State
    quotes: tuple[Quoted, ...] = ()
    probability: float | None = None
    reviewed: bool = False
    outweighed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Stored:
    """What only a stored Service has. `document_ids` go with the Column's `documents`."""

    service_id: int
    document_ids: tuple[int, ...]
    reviewed_grade: Letter | None = None
    by_current_model: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Column:
    """`cases` has the Cases that were found, however unsurely. `checked` were searched for.

    `facts_checked` means that some document was read for Facts, and that none is waiting for that.
    """

    name: str
    documents: Sequence[Document]
    grade: Grade | None
    cases: Mapping[int, Cell] = field(repr=False)
    checked: Collection[int] = field(repr=False)
    facts: Sequence[Fact]
    facts_checked: bool
    answers: Sequence[Answer] = ()
    languages: Sequence[LanguageRead] = ()
    stored: Stored | None = None

    @property
    def is_read(self) -> bool:
        return any(document.status == "ok" for document in self.documents)

    @property
    def answers_questions(self) -> bool:
        return self.is_read and all(each.answers_questions for each in self.languages)

    def checks(self, fact_kind: str) -> bool:
        """Finding nothing means little if one of the documents was not searched."""
        lacking = any(fact_kind in each.facts_not_checked for each in self.languages)
        return self.facts_checked and not lacking

    @property
    def is_complete(self) -> bool:
        return self.is_read and all(document.status == "ok" for document in self.documents)


def column_of(name: str, report: Report, catalogue: Collection[int]) -> Column:
    is_read = any(document.status == "ok" for document in report.documents)
    return Column(
        name=name,
        documents=report.documents,
        grade=report.grade if is_read else None,
        cases={finding.case_id: _cell(finding) for finding in report.findings if finding.found},
        checked=set(catalogue).difference(report.not_checked),
        facts=report.facts,
        facts_checked=is_read,
        answers=report.answers or (),
        languages=report.languages,
    )


def with_answers(column: Column, questions: Sequence[Question], engine: Engine) -> Column:
    """Answer from a stored Service's texts, because the store keeps no Answers."""
    sentences = [screen(document).sentences for document in column.documents]
    evidence = Evidence(list(column.documents), sentences, hits={})
    answers = engine.load_answerer().answers(evidence, questions, found_only=True)
    return replace(column, answers=answers)


def _cell(finding: Finding) -> Cell:
    quote = Quote(
        document=finding.document,
        start=finding.start,
        end=finding.end,
        quote=finding.quote,
        lead_in=finding.lead_in,
        page=finding.page,
        heading=finding.heading,
    )
    state: State = "found" if finding.shown else "unsure"
    return Cell(state, (quote,), finding.probability, outweighed=bool(finding.conflicts_with))
