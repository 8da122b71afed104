"""Parse a web page, after checking for the shapes that make an HTML parser quadratic."""

import re
from collections import Counter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from smallprint.text.limits import MAX_ATTRIBUTES, MAX_CHARACTERS, MAX_NESTING, MAX_TAGS, enforce

# The parser copies each unclosed formatting tag into every later paragraph. It never copies a span,
# so these tags are renamed, and an attribute keeps their names.
ORIGINAL_TAG = "data-tag"
_FORMATTING = re.compile(
    r"<(/?)(b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.IGNORECASE
)
# XHTML's <script/> is an open tag to an HTML parser, and would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(script|style|title|iframe|textarea)\b([^<>]{0,2000})/>", re.I)
_TAG = re.compile(
    r"<!--.*?(?:--!?>|\Z)|<(script|style)[\s>].*?(?:</\1|\Z)"
    r"""|<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)""",
    re.IGNORECASE | re.DOTALL,
)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_ATTRIBUTE = re.compile(r"[^\s/=]+")
_VOID = frozenset(
    "area base br col embed frame hr img input link meta param source track wbr".split()
)
_CLOSED_BY_THE_NEXT = frozenset("a dd dt li option p td th tr".split())
_NEW_SCOPE = frozenset("dl ol table ul".split())
_SVG_SHAPES = frozenset("circle ellipse line path polygon polyline rect stop use".split())


def parse_page(html: str) -> LexborHTMLParser:
    enforce(html.count("<"), MAX_TAGS, "tags")
    if len(html) > MAX_CHARACTERS:
        enforce(_least_text(html), MAX_CHARACTERS, "characters")
    html = _SELF_CLOSED.sub(r"<\1\2></\1>", _FORMATTING.sub(_renamed, html))
    _check_shape(html)
    return LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)


def _renamed(tag: re.Match[str]) -> str:
    # With a name of its own, a strike ends at its end tag even if a span inside it is still open.
    name = "del" if tag[2].lower() in ("s", "strike") else "span"
    return f"</{name}" if tag[1] else f"<{name} {ORIGINAL_TAG}={tag[2].lower()} "


def _least_text(html: str) -> int:
    """Return a quick lower bound on the text's length, since walking a huge page takes seconds."""
    text = _TAG.sub("", html)
    spare = 2 * text.count("  ") + sum(map(text.count, ">\t\r\n")) + 7 * text.count("&")
    return len(text) - spare


def _check_shape(html: str) -> None:
    """Follow the open elements closely enough to tell sloppy markup from deep nesting."""
    stack: list[str] = []
    scopes: list[Counter[str]] = [Counter()]

    def close(name: str) -> None:
        while True:
            last = stack.pop()
            if last in _NEW_SCOPE:
                scopes.pop()
            scopes[-1][last] -= 1
            if last == name:
                return

    for _, closing, name, attributes in (tag.groups() for tag in _TAG.finditer(html)):
        if not name:
            continue
        name = name.lower()
        if len(attributes) > 2 * MAX_ATTRIBUTES:
            _, count = _ATTRIBUTE.subn("", _QUOTED.sub(" ", attributes), MAX_ATTRIBUTES + 1)
            enforce(count, MAX_ATTRIBUTES, "attributes in a tag")
        if closing:
            if any(scope[name] for scope in scopes[-2:]):
                close(name)
        elif name not in _VOID and not (name in _SVG_SHAPES and attributes.endswith("/")):
            if name in _CLOSED_BY_THE_NEXT and scopes[-1][name]:
                close(name)
            stack.append(name)
            scopes[-1][name] += 1
            if name in _NEW_SCOPE:
                scopes.append(Counter())
            enforce(len(stack), MAX_NESTING, "levels of nested tags")
