"""The report in a terminal. Colour only repeats what the words say."""

import textwrap
from collections.abc import Sequence

from rich.text import Text

from smallprint.analysis.questions.question import Question
from smallprint.cases import Catalogue
from smallprint.render.layout import layout
from smallprint.render.outline import UNSURE_WARNING, Section
from smallprint.render.summary import Summary
from smallprint.report import NOTICE, Report

_MIN_WIDTH, _MAX_WIDTH = 20, 100
# Long lines are harder to read, but they keep a summary on one screen.
_MAX_SUMMARY_WIDTH = 120
_RATING_STYLES = {"blocker": "red", "bad": "yellow", "good": "green"}
_LETTER_STYLES = {"A": "green", "B": "green", "C": "yellow", "D": "red", "E": "red"}


class _Screen:
    def __init__(self, width: int) -> None:
        self.text = Text()
        self.width = max(width, _MIN_WIDTH)

    def add(self, *parts: tuple[str, str], indent: int = 0, hanging: int = 0) -> None:
        """Wrap one paragraph. Each part is some words and their style."""
        lines = textwrap.wrap(
            " ".join(words for words, _ in parts if words),
            self.width,
            initial_indent=" " * indent,
            subsequent_indent=" " * (indent + hanging),
            break_long_words=False,
            break_on_hyphens=False,
        )
        paragraph, start = Text("\n".join(lines)), indent
        for words, style in parts:
            end = start
            for word in words.split():
                end = paragraph.plain.index(word, end) + len(word)
            paragraph.stylize(style, start, end)
            start = end
        if lines:
            self.text.append(paragraph).append("\n")

    def add_apart(self, words: str, style: str = "", indent: int = 0) -> None:
        if words:
            self.text.append("\n")
            self.add((words, style), indent=indent)


def to_terminal(
    report: Report,
    catalogue: Catalogue,
    width: int,
    *,
    unsure: bool = False,
    full: bool = True,
    questions: Sequence[Question] = (),
    height: int | None = None,
) -> Text:
    """`height` is the number of lines in the terminal, if the text goes to one."""
    laid_out = layout(report, catalogue, unsure=unsure, full=full, questions=questions)
    page, screen = laid_out.page, _Screen(min(width, _MAX_WIDTH if full else _MAX_SUMMARY_WIDTH))
    grade_style = f"bold {_LETTER_STYLES.get(report.grade.letter or '', '')}"
    screen.add((f"{page.headline}. {page.tally}", grade_style))
    screen.add((NOTICE, "dim"))
    for problem in page.problems:
        screen.add_apart(problem, "red")
    for caveat in page.caveats:
        screen.add_apart(caveat, "yellow")
    if laid_out.summary:
        _add_summary(screen, laid_out.summary)
    screen.add((laid_out.more, ""))
    for section in page.sections:
        _add_section(screen, section)
    screen.add_apart(page.left_out)
    for note in (page.accuracy, page.cannot_vouch_for, page.coverage):
        screen.add_apart(note, "dim")
    if page.sections or (height and screen.text.plain.count("\n") >= height):
        # Repeat the headline, because a long report scrolls the first line out of view.
        screen.add((f"{page.headline}.", grade_style))
    return screen.text


def _add_summary(screen: _Screen, summary: Summary) -> None:
    for section in summary.sections:
        screen.add_apart(section.heading.upper(), "bold")
        for entry in section.entries:
            title = (entry.title, f"bold {_RATING_STYLES.get(entry.tone, '')}")
            screen.add(title, (entry.remarks and f"({entry.remarks})", ""), indent=2, hanging=2)
            screen.add((entry.quote, ""), (entry.place, "dim"), indent=4)
            screen.add((entry.also, "dim"), indent=4)
    screen.add_apart("FACTS", "bold")
    for line in summary.facts:
        screen.add((f"{line.label}:", "bold"), (line.words, ""), indent=2, hanging=2)
    screen.add_apart(summary.note, "dim")


def _add_section(screen: _Screen, section: Section) -> None:
    style = f"bold {_RATING_STYLES.get(section.kind, '')}"
    screen.add_apart(f"{section.heading.upper()} ({len(section.entries)})", style)
    if section.kind == "unsure":
        screen.add((UNSURE_WARNING, "dim"))
    for entry in section.entries:
        screen.add_apart(entry.title, style, indent=2)
        screen.add((entry.quote, ""), indent=4)
        screen.add((" · ".join(filter(None, (entry.notes, entry.place))), "dim"), indent=4)
