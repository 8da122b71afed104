"""Find what a text's source holds but its publisher does not say: comments and struck-out words."""

import re
from collections import defaultdict
from collections.abc import Iterator

# Unicode strikes out the character before this one.
STROKE = "\u0336"
LINE_THROUGH = re.compile(r"text-decoration(?:-line)?\s*:[^;\"<>]{0,80}line-through", re.IGNORECASE)

_COMMENT_MARKS = (
    (r"<!--", r"-->"),
    (r"\{\{(?:- )?/\*", r"\*/(?: -)?\}\}"),  # Hugo
    (r"\{\s{0,20}/\*", r"\*/\s{0,20}\}"),  # MDX
    (r"\{\s{0,20}//", r"\n\s{0,20}\}"),
    (r"\{%-?\s{0,20}(?:#|liquid\s)", r"%\}"),  # Liquid
    (r"<%#", r"%>"),  # ERB
    (r"\{#(?![\w-]{1,200}[} ][^#\n]{0,200}$)", r"#\}"),  # Jinja. "{#name}" is a heading's anchor.
    (r"\{\{!--", r"--\}\}"),  # Handlebars
    (r"\{\{!", r"\}\}"),
    (r"\{::comment\}", r"\{:/(?:comment)?\}"),  # kramdown
)
_OPENS, _CLOSES = r"\{%-?\s{0,20}comment\b", r"\{%-?\s{0,20}endcomment\s{0,20}-?%\}"
_BETWEEN = rf"(?:(?!{_OPENS}|{_CLOSES}).)*+"
# Liquid's block comments can hold others.
_LIQUID_BLOCK = rf"{_OPENS}{_BETWEEN}(?:{_OPENS}{_BETWEEN}{_CLOSES}{_BETWEEN})*+{_CLOSES}"
# No pattern looks past the next opening mark, so that unclosed ones take linear time.
_COMMENT = re.compile(
    "|".join(rf"{opens}(?:(?!{opens}).)*?{closes}" for opens, closes in _COMMENT_MARKS)
    + rf"|{_LIQUID_BLOCK}|<(script|style)\b(?:(?!<(?:script|style)).)*?</\1>",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
# Markdown has no comments, so writers define a link that is never used.
_UNUSED_LINK = re.compile(r"^\[[^\]\n]{0,40}\]: +(?:#|<>) +[(\"'].*", re.MULTILINE)
_TILDES = re.compile(
    r"~~(?<![~\\]~~)(?![\s~])(?:(?!~~|\n[ \x00]*\n).)++(?:(?<!\s)~~(?!~)|~~(?!\S))", re.DOTALL
)
_STROKED = re.compile(f"(?:.?{STROKE})+")
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*+)(\s[^<>]*)?>", re.IGNORECASE)
_MAY_HAVE_ELEMENTS = re.compile(r"</[a-zA-Z]")


def unsaid_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield their offsets, which may overlap. The text's lines must end in "\\n"."""
    patterns = [_COMMENT, _UNUSED_LINK, _TILDES, *([_STROKED] if STROKE in text else [])]
    for pattern in patterns:
        yield from (match.span() for match in pattern.finditer(text))
    if _MAY_HAVE_ELEMENTS.search(text):
        yield from _elements(text)


def _elements(text: str) -> Iterator[tuple[int, int]]:
    """Find struck-out elements and templates. One that is never closed hides nothing."""
    open_tags: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if not tag[1]:
            open_tags[name].append(tag)
        elif open_tags[name]:
            opening = open_tags[name].pop()
            attributes = opening[3] or ""
            if (
                name in ("s", "del", "strike")
                or (name == "template" and "shadowroot" not in attributes)
                or LINE_THROUGH.search(attributes)
            ):
                yield opening.start(), tag.end()
