"""Services side by side as Markdown tables, with numbered quotes below them."""

from collections.abc import Iterable, Sequence

from smallprint.analysis.side_by_side.table import SideBySide
from smallprint.render.markdown import escape
from smallprint.render.outline import CREDIT
from smallprint.render.side_by_side.caveats import NOT_A_NO, left_out_words, legend, problems
from smallprint.render.side_by_side.outline import Entry, Line, outline
from smallprint.report import NOTICE


def to_markdown(table: SideBySide, closing: Sequence[str]) -> str:
    page = outline(table)
    names = [escape(name) for name in page.names]
    grades = (f"- {name}: {grade}" for name, grade in zip(names, page.grades, strict=True))
    blocks = ["# Services side by side", "\n".join(grades), f"*{NOTICE} {NOT_A_NO}*"]
    blocks += map(escape, problems(table))
    for section in page.sections:
        rows = [["", *names], ["---"] * (1 + len(names)), *map(_cells, section.lines)]
        blocks += [f"## {section.heading}", "\n".join(map(_across, rows))]
    blocks += ["---", *map(escape, (*legend(table), left_out_words(table), *closing)), CREDIT]
    blocks += (
        f"[^{note.number}]: {escape(f'{note.service}: {note.quote} ({note.place})')}"
        for note in page.notes
    )
    return "\n\n".join(filter(None, blocks)) + "\n"


def _across(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cells(line: Line) -> list[str]:
    rating = f" *({line.row.rating})*" if line.row.rating else ""
    return [escape(line.title) + rating, *map(_cell, line.entries)]


def _cell(entry: Entry) -> str:
    words = "; ".join(
        escape(value.words) + (f"[^{value.note.number}]" if value.note else "")
        for value in entry.values
    )
    return f"{words} *({entry.remark})*" if entry.remark else words
