"""The report in a terminal. Colour only repeats what the words say."""

import textwrap

from rich.text import Text

from smallprint.cases import Catalogue
from smallprint.render.outline import UNSURE_WARNING, outline
from smallprint.report import NOTICE, Report

_MAX_WIDTH = 100
_RATING_STYLES = {"blocker": "red", "bad": "yellow", "good": "green"}
_LETTER_STYLES = {"A": "green", "B": "green", "C": "yellow", "D": "red", "E": "red"}


def to_terminal(report: Report, catalogue: Catalogue, width: int, *, unsure: bool = False) -> Text:
    page, text = outline(report, catalogue, unsure=unsure), Text()

    def add(words: str, style: str = "", indent: int = 0) -> None:
        margin = " " * indent
        lines = textwrap.wrap(
            words,
            max(min(width, _MAX_WIDTH), 20),
            initial_indent=margin,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )
        text.append("\n".join(lines), style).append("\n")

    grade_style = f"bold {_LETTER_STYLES.get(report.grade.letter or '', '')}"
    add(f"{page.headline}. {page.tally}", grade_style)
    add(f"{NOTICE} {page.accuracy}", "dim")
    for problem in page.problems:
        add("")
        add(problem, "red")
    for section in page.sections:
        colour = _RATING_STYLES.get(section.kind, "")
        add("")
        add(f"{section.heading.upper()} ({len(section.entries)})", f"bold {colour}")
        if section.kind == "unsure":
            add(UNSURE_WARNING, "dim")
        for entry in section.entries:
            add("")
            add(entry.finding.title, f"bold {colour}", indent=2)
            add(entry.quote, indent=4)
            add(f"{entry.remarks} · {entry.place}", "dim", indent=4)
    for note, style in (
        (page.left_out, ""),
        (page.cannot_vouch_for, "dim"),
        (page.coverage, "dim"),
    ):
        if note:
            add("")
            add(note, style)
    if page.sections:
        # Repeat the headline, because a long report scrolls the first line out of view.
        add(f"{page.headline}.", grade_style)
    return text
