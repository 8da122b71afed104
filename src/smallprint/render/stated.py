"""A report's Facts and Answers: compactly for the summary, and each with its quote."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from smallprint.analysis.questions.question import Question
from smallprint.render.facts import FACT_LABELS, distinct_by_kind, fact_in_words
from smallprint.render.outline import Entry, entry_at, printable
from smallprint.report import Answer, Fact, FactKind, LanguageRead, Report

NOT_FOUND, NOT_CHECKED = "not found", "not checked in this language"
# Most readers look for these, so the summary says when they were not found.
_ALWAYS_ASKED: tuple[FactKind, ...] = ("data_collected", "retention", "ai_training")
_MOST_VALUES: dict[FactKind, int] = {"data_collected": 20, "data_not_collected": 20, "recipient": 6}
_USUAL_MOST_VALUES = 3
# Such a value differs by region or by a parent's consent, so only one of them holds for a reader.
_ALTERNATIVES = ("minimum_age", "governing_law", "liability_cap")


@dataclass(frozen=True)
class Value:
    words: str
    key: str


@dataclass(frozen=True)
class FactLine:
    """One kind of Fact. `rest` stands for the values that are left out, or says why none is."""

    kind: FactKind
    label: str
    values: list[Value]
    rest: str

    @property
    def separator(self) -> str:
        if self.kind in _ALTERNATIVES:
            return " or "
        return "; " if any("," in value.words for value in self.values) else ", "

    @property
    def words(self) -> str:
        return f"{self.separator.join(value.words for value in self.values)} {self.rest}".strip()


def quote_key(passage: Fact | Answer) -> str:
    """Name a passage by its place, so that all that it states leads to one quote."""
    return f"{passage.document}-{passage.start}-{passage.end}"


def fact_lines(facts: Sequence[Fact], languages: Sequence[LanguageRead] = ()) -> list[FactLine]:
    lines = []
    for kind, distinct in distinct_by_kind(facts).items():
        label = FACT_LABELS[kind]
        values = [Value(_one_line(fact_in_words(fact)), quote_key(fact)) for fact in distinct]
        most = _MOST_VALUES.get(kind, _USUAL_MOST_VALUES)
        if values:
            rest = f"and {len(values) - most} more" if len(values) > most else ""
            lines.append(FactLine(kind, label, values[:most], rest))
        elif kind in _ALWAYS_ASKED:
            checked = not languages or any(kind not in each.facts_not_checked for each in languages)
            lines.append(FactLine(kind, label, [], NOT_FOUND if checked else NOT_CHECKED))
    return lines


def fact_entries(report: Report) -> list[Entry]:
    """Give each quote once, under all the Facts that it states."""
    by_quote: defaultdict[str, list[Fact]] = defaultdict(list)
    for fact in report.facts:
        by_quote[quote_key(fact)].append(fact)
    return [
        replace(entry_at(report, facts[0], _title(facts)), key=key)
        for key, facts in by_quote.items()
    ]


def answer_entry(report: Report, answer: Answer) -> Entry:
    title = _one_line(answer.statement)
    if not answer.found:
        return entry_at(report, answer, title, [NOT_FOUND, "closest passage only"])
    return replace(entry_at(report, answer, title, ["found"]), key=quote_key(answer))


def unanswered_entry(report: Report, question: Question | Answer) -> Entry:
    checked = not report.languages or any(each.answers_questions for each in report.languages)
    remarks = NOT_FOUND if checked else NOT_CHECKED
    return Entry(title=_one_line(question.statement), remarks=remarks, tone="neutral")


def _title(facts: list[Fact]) -> str:
    values: defaultdict[str, list[str]] = defaultdict(list)
    for fact in facts:
        values[FACT_LABELS[fact.kind]].append(fact_in_words(fact))
    return _one_line(" · ".join(f"{label}: {', '.join(each)}" for label, each in values.items()))


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
