"""Line up services' grades, Answers, Cases and Facts in rows, with the differences first."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from smallprint.analysis.evidence import english_first
from smallprint.analysis.questions.question import Question
from smallprint.analysis.side_by_side.column import Cell, Column
from smallprint.analysis.summary import importance
from smallprint.cases import Case, Catalogue, Rating
from smallprint.report import Fact, FactKind

FEWEST_SERVICES, MOST_SERVICES = 2, 6

Agreement = Literal["different", "unclear", "same"]
AGREEMENTS: tuple[Agreement, ...] = get_args(Agreement)
RowKind = Literal["grade", "reviewed_grade", "answer", "case", "data_type", "fact"]

# These are on the scale of a Case's importance, where a rare and weighty bad Case has about 60.
_FACT_IMPORTANCE: dict[FactKind, float] = {
    "ai_training": 60,
    "retention": 35,
    "time_to_sue": 20,
    "arbitration_opt_out": 20,
    "recipient": 15,
    "minimum_age": 15,
    "governing_law": 15,
    "liability_cap": 10,
    "updated": 1,
    "privacy_contact": 0,
}
_SENSITIVE_DATA = "biometrics health government_id precise_location messages contacts voice".split()
_SENSITIVE_DATA_IMPORTANCE, _OTHER_DATA_IMPORTANCE = 30, 8
_NEUTRAL_SHARE = 0.25  # A neutral Case is no reason to choose, whatever its weight.
_DATA_KINDS = ("data_collected", "data_not_collected")
# Most readers look for these, so their rows are there even if no service states them.
_ALWAYS_ASKED = ("ai_training", "retention")


@dataclass(frozen=True, slots=True)
class Row:
    """`id` is that of a Case or Question, a kind of Fact, or a type of data."""

    kind: RowKind
    id: int | str
    cells: tuple[Cell, ...]
    agreement: Agreement
    importance: float = math.inf
    title: str = ""  # A Case's or Question's statement.
    rating: Rating | None = None


@dataclass(frozen=True, slots=True)
class SideBySide:
    """`left_out` counts the Cases that have no row, because all their findings are unsure."""

    columns: Sequence[Column]
    rows: list[Row]
    left_out: int

    @property
    def languages(self) -> list[str]:
        return english_first(each.language for column in self.columns for each in column.languages)


def side_by_side(
    columns: Sequence[Column],
    catalogue: Catalogue,
    questions: Sequence[Question] = (),
    *,
    unsure: bool = False,
) -> SideBySide:
    found = sorted({id for column in columns for id in column.cases})
    cases = [_case_row(catalogue[id], columns) for id in found]
    kept = [row for row in cases if unsure or any(cell.state == "found" for cell in row.cells)]
    answers = (_answer_row(question, columns) for question in questions)
    rows = [*_grade_rows(columns), *answers, *kept, *_fact_rows(columns)]
    rows.sort(key=lambda row: (AGREEMENTS.index(row.agreement), -row.importance))
    return SideBySide(columns, rows, len(cases) - len(kept))


def _agreement(cells: Sequence[Cell], values: Sequence[Hashable] = ()) -> Agreement:
    """A cell that is unsure, outweighed, not checked or not read can neither differ nor agree."""
    firm = [
        (cell.state, values[index] if values else None)
        for index, cell in enumerate(cells)
        if cell.state in ("found", "not_found") and not cell.outweighed
    ]
    if len(set(firm)) > 1:
        return "different"
    return "same" if len(firm) == len(cells) else "unclear"


def _absent(column: Column, checked: bool) -> Cell:
    return Cell("not_found" if checked else "not_checked" if column.is_read else "not_read")


def _grade_rows(columns: Sequence[Column]) -> Iterator[Row]:
    ranges = [column.grade.range if column.grade else () for column in columns]
    cells = tuple(
        Cell("found") if letters else _absent(column, False)
        for column, letters in zip(columns, ranges, strict=True)
    )
    yield Row("grade", "grade", cells, _agreement(cells, ranges))
    if any(reviewed := [column.stored and column.stored.reviewed_grade for column in columns]):
        cells = tuple(Cell("found", reviewed=True) if x else Cell("not_checked") for x in reviewed)
        yield Row("reviewed_grade", "reviewed_grade", cells, _agreement(cells, reviewed))


def _answer_row(question: Question, columns: Sequence[Column]) -> Row:
    def cell(column: Column) -> Cell:
        answers = tuple(a for a in column.answers if a.question == question.id and a.found)
        return Cell("found", answers) if answers else _absent(column, column.answers_questions)

    cells = tuple(map(cell, columns))
    return Row("answer", question.id, cells, _agreement(cells), title=question.statement)


def _case_row(case: Case, columns: Sequence[Column]) -> Row:
    cells = tuple(
        column.cases.get(case.id) or _absent(column, column.is_read and case.id in column.checked)
        for column in columns
    )
    claims = (column.cases[case.id] for column in columns if case.id in column.cases)
    weight = max(importance(case, claim.probability) for claim in claims)
    weight *= _NEUTRAL_SHARE if case.rating == "neutral" else 1
    return Row("case", case.id, cells, _agreement(cells), weight, case.title, case.rating)


def _fact_rows(columns: Sequence[Column]) -> Iterator[Row]:
    """Each type of data has a row, so that a difference is not lost in two long lists."""
    facts = [fact for column in columns for fact in column.facts]
    for kind, weight in _FACT_IMPORTANCE.items():
        if kind in _ALWAYS_ASKED or any(fact.kind == kind for fact in facts):
            yield _fact_row("fact", kind, weight, columns)
    for data in sorted({_row_id(fact) for fact in facts if fact.kind in _DATA_KINDS}):
        weight = _SENSITIVE_DATA_IMPORTANCE if data in _SENSITIVE_DATA else _OTHER_DATA_IMPORTANCE
        yield _fact_row("data_type", data, weight, columns)


def _fact_row(kind: RowKind, id: str, weight: float, columns: Sequence[Column]) -> Row:
    """Services agree if their values do, whatever words they use for what the values cover."""
    fact_kind = "data_collected" if kind == "data_type" else id
    stated = [[fact for fact in column.facts if _row_id(fact) == id] for column in columns]
    cells = tuple(
        Cell("found", _distinct(facts)) if facts else _absent(column, column.checks(fact_kind))
        for column, facts in zip(columns, stated, strict=True)
    )
    values = [frozenset(map(_value, facts)) for facts in stated]
    return Row(kind, id, cells, _agreement(cells, values), weight)


def _row_id(fact: Fact) -> str:
    return str(fact.value) if fact.kind in _DATA_KINDS else fact.kind


def _distinct(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """Give a value once. One that says what it covers stands for the same value without."""
    explained = {_value(fact) for fact in facts if fact.subject}
    firsts: dict[Hashable, Fact] = {}
    for fact in facts:
        if fact.subject or _value(fact) not in explained:
            firsts.setdefault((_value(fact), (fact.subject or "").casefold()), fact)
    return tuple(firsts.values())


def _value(fact: Fact) -> Hashable:
    return fact.kind, str(fact.value).casefold()
