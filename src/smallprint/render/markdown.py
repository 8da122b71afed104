"""The report as Markdown."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.questions.question import Question
from smallprint.cases import Catalogue
from smallprint.render.layout import layout
from smallprint.render.outline import CREDIT, UNSURE_WARNING, Entry, Section
from smallprint.render.summary import Summary
from smallprint.report import NOTICE, Report

# These are escaped: inline syntax, bare addresses, mentions, and anything that starts a block.
_SYNTAX = re.compile(r"[\\`*_\[\]<>&|~$@#]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def to_markdown(
    report: Report,
    catalogue: Catalogue,
    *,
    unsure: bool = False,
    full: bool = True,
    questions: Sequence[Question] = (),
) -> str:
    laid_out = layout(report, catalogue, unsure=unsure, full=full, questions=questions)
    page = laid_out.page
    blocks = [f"# {page.headline}", page.tally, f"*{NOTICE}*", *map(escape, page.problems)]
    blocks += map(escape, page.caveats)
    if laid_out.summary:
        blocks += _summary(laid_out.summary)
    for section in page.sections:
        blocks += _section(section)
    blocks += ["---", laid_out.more, page.left_out, page.accuracy, escape(page.cannot_vouch_for)]
    blocks += [escape(f"{page.coverage} {CREDIT}".lstrip())]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _summary(summary: Summary) -> Iterator[str]:
    for section in summary.sections:
        yield f"## {section.heading}"
        yield "\n".join(map(_item, section.entries))
    yield "## Facts"
    yield "\n".join(f"- **{line.label}:** {escape(line.words)}" for line in summary.facts)
    yield summary.note


def _item(entry: Entry) -> str:
    remarks = entry.remarks and f" ({escape(entry.remarks)})"
    lines = (f"- **{escape(entry.title)}**{remarks}", escape(f"{entry.quote} {entry.place}"))
    return "\\\n  ".join(filter(None, (*lines, escape(entry.also))))


def _section(section: Section) -> Iterator[str]:
    yield f"## {section.heading}"
    if section.kind == "unsure":
        yield UNSURE_WARNING
    for entry in section.entries:
        yield f"### {escape(entry.title)}"
        yield f"> {escape(entry.quote)}"
        yield escape(" · ".join(filter(None, (entry.notes, entry.place))))


def escape(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", text.lstrip())
