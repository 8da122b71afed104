"""The report as Markdown."""

import re

from smallprint.cases import Catalogue
from smallprint.render.outline import CREDIT, UNSURE_WARNING, outline
from smallprint.report import NOTICE, Report

# These are escaped: inline syntax, bare addresses, mentions, and anything that starts a block.
_SYNTAX = re.compile(r"[\\`*_\[\]<>&|~$@#]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def to_markdown(report: Report, catalogue: Catalogue, *, unsure: bool = False) -> str:
    page = outline(report, catalogue, unsure=unsure)
    blocks = [f"# {page.headline}", page.tally, f"*{NOTICE}*", page.accuracy]
    blocks += map(_escape, page.problems)
    for section in page.sections:
        blocks.append(f"## {section.heading}")
        if section.kind == "unsure":
            blocks.append(UNSURE_WARNING)
        for entry in section.entries:
            blocks += [
                f"### {_escape(entry.finding.title)}",
                f"> {_escape(entry.quote)}",
                _escape(f"{entry.remarks} · {entry.place}"),
            ]
    blocks += ["---", page.left_out, _escape(page.cannot_vouch_for)]
    blocks += [_escape(f"{page.coverage} {CREDIT}".lstrip())]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escape(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", text.lstrip())
