"""Save one policy in each form that people have it in. Needs [dev]."""

import html
import io
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import docx
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle

from smallprint.text.blocks import BULLET, find_blocks, unwrap
from smallprint.text.markup import mask, tidy

PAGE = """<!doctype html><html><head><title>Legal</title><script>track()</script></head><body>
<header><nav><a href="/">Home</a> <a href="/ads">Targeted advertising</a></nav></header>
<div class="content">{}</div>
<div class="cookie-banner"><p>We use tracking cookies and web beacons for advertising.</p>
<button>Accept all</button></div>
<footer><a href="/sell">Do not sell my personal information</a></footer></body></html>"""


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_item: bool

    @property
    def is_heading(self) -> bool:
        return not self.is_item and len(self.text) < 60 and self.text[-1].isalpha()


Policy = Sequence[Paragraph]


def paragraphs(text: str) -> Policy:
    """Split a text into paragraphs, keeping only the characters that every form can hold.

    Those are the characters of Windows-1252.
    """
    view = unwrap(mask(text))
    cleaned = (
        (tidy(view[block.start : block.end]).encode("cp1252", "ignore").decode("cp1252"), block)
        for block in find_blocks(view)
    )
    return [Paragraph(words, block.marker == BULLET) for words, block in cleaned if words.strip()]


def plain(policy: Policy) -> bytes:
    return "\n\n".join("- " * p.is_item + p.text for p in policy).encode()


def hard_wrapped(policy: Policy) -> bytes:
    filled = (textwrap.fill("- " * p.is_item + p.text, 72) for p in policy)
    return "\n\n".join(filled).replace("\n", "\r\n").encode("cp1252")


def markdown(policy: Policy) -> bytes:
    return "\n\n".join("* " * p.is_item + "## " * p.is_heading + p.text for p in policy).encode()


def web_page(policy: Policy) -> bytes:
    def element(p: Paragraph) -> str:
        shape = (
            "<ul><li>{}</li></ul>" if p.is_item else "<h2>{}</h2>" if p.is_heading else "<p>{}</p>"
        )
        return shape.format(html.escape(p.text))

    return PAGE.format("".join(map(element, policy)).replace("</ul><ul>", "")).encode()


def word(policy: Policy) -> bytes:
    document, file = docx.Document(), io.BytesIO()
    for p in policy:
        style = "List Bullet" if p.is_item else "Heading 2" if p.is_heading else None
        document.add_paragraph(p.text, style)
    document.save(file)
    return file.getvalue()


def pdf(policy: Policy, columns: int) -> bytes:
    def decorate(canvas: Any, document: Any) -> None:
        canvas.drawString(50, A4[1] - 35, "Legal documents")
        canvas.drawString(A4[0] / 2, 25, f"Page {document.page}")

    width, file = (A4[0] - 100) / columns, io.BytesIO()
    frames = [platypus.Frame(50 + n * width, 50, width, A4[1] - 100) for n in range(columns)]
    body = ParagraphStyle("body", spaceAfter=6, alignment=4 if columns > 1 else 0)
    heading = ParagraphStyle("heading", body, fontName="Helvetica-Bold")
    item = ParagraphStyle("item", body, leftIndent=12)
    story = [
        platypus.Paragraph(
            html.escape(p.text),
            item if p.is_item else heading if p.is_heading else body,
            bulletText="•" if p.is_item else None,
        )
        for p in policy
    ]
    template = platypus.PageTemplate(frames=frames, onPage=decorate)
    platypus.BaseDocTemplate(file, pagesize=A4, pageTemplates=[template]).build(story)
    return file.getvalue()


FORMS: dict[str, Callable[[Policy], bytes]] = {
    "wrapped-cp1252.txt": hard_wrapped,
    "utf-16.txt": lambda policy: plain(policy).decode().encode("utf-16"),
    "markdown.md": markdown,
    "page.html": web_page,
    "word.docx": word,
    "one-column.pdf": lambda policy: pdf(policy, 1),
    "two-columns.pdf": lambda policy: pdf(policy, 2),
}
