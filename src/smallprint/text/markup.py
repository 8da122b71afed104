"""Hide HTML tags, entities and Markdown syntax without moving any offset."""

import html
import re

from smallprint.text.unsaid import unsaid_spans

# A masked text holds no control characters of its own, so these can stand for structure.
GAP = "\x00"
PARAGRAPH = "\x01"
ITEM = "\x02"
LIST_OPEN = "\x03"
LIST_CLOSE = "\x04"
BREAKS = PARAGRAPH + ITEM + LIST_OPEN + LIST_CLOSE

_LIST_TAGS = "ul ol dl".split()
_BLOCK_TAGS = (
    "address article aside blockquote body br caption dd details div dt footer h1 h2 h3 h4 h5 h6 "
    "head header hr html li main nav p pre section summary table tbody tfoot thead title tr"
).split()
_CELL_TAGS = ["td", "th"]
_INLINE_TAGS = (
    "a abbr b big cite code del dfn em font i img ins mark q s small span strike strong sub sup u"
).split()

_CHARACTERS = {
    **dict.fromkeys(
        [*range(0x20), *range(0x7F, 0xA1), *range(0x2000, 0x200B), 0x202F, 0x3000], " "
    ),
    # Soft hyphens, zero-width characters and direction overrides.
    **dict.fromkeys([0xAD, 0x61C, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F)], GAP),
    **dict.fromkeys(range(0x2060, 0x206A), GAP),
    **dict.fromkeys([0x0A, 0x0B, 0x0C, 0x0D, 0x85, 0x2028], "\n"),
    0x2029: PARAGRAPH,
}
# A search is several times as fast when each alternative opens with a literal character, so these
# patterns match a mark first and then look behind it. It also beats `translate` on non-ASCII text.
_SPECIAL = re.compile(f"[{''.join(chr(code) for code in _CHARACTERS if code != 0x0A)}]")
_CRLF = re.compile(r"\r\r?\n")
# Curly quotes and dashes that were read as Windows-1252 before they reached us, as in "donâ€™t".
_GARBLED_PUNCTUATION = re.compile("â€[^\x00-\x7f]")
_TYPED_APOSTROPHE = re.compile(r"[`´ʼ](?<=[A-Za-z].)(?=(?i:t|s|re|ll|ve)\b)")
_TAG_NAMES = "|".join(_LIST_TAGS + _BLOCK_TAGS + _CELL_TAGS + _INLINE_TAGS)
_TAG = re.compile(
    rf"<(/?)({_TAG_NAMES})(?:\s[^<>]*)?/?>(\n(?=<))?",
    re.IGNORECASE | re.ASCII,
)
# ToS;DR's old crawler stored "&amp; " as "&amp." and a line break.
_ENTITY = re.compile(r"&(#?\w{1,10});|&(amp|nbsp|lt|gt|quot)\.\x00?\n", re.ASCII)
_HEADING = re.compile(r"^ {0,3}#{1,6} .*\n?", re.MULTILINE)
_RULE = re.compile(r"^[ |:]{0,8}[-=_*][-=_*|: ]{2,}\x00*$", re.MULTILINE)
_TABLE_ROW = re.compile(r"^ {0,3}\|.*", re.MULTILINE)
_ROW_EDGE = re.compile(r"^ *\||\|(?=[ \x00]*$)|(?<=[a-z]{4}[.!?] )\|")
_QUOTE_MARK = re.compile(r"^ {0,3}(?:> ?)+", re.MULTILINE)
_LINK_TARGET = r"\]\([^()\s]{0,2000}(?: \"[^\"\n]{0,200}\")?\)"
_LINK_START = rf"\[(?=[^\[\]]{{0,500}}{_LINK_TARGET})"
_INLINE_MARKDOWN = re.compile(
    rf"!{_LINK_START}|{_LINK_START}|{_LINK_TARGET}"
    # Double asterisks need no partner, since a quote often holds only one end of a bold passage.
    r"|\*(?<![\w\\*].)\*{1,2}(?=[^\s*])|\*(?<=[^\s\\*].)\*{1,2}(?![^\W_]|\*)"
    r"|\*(?<=_.)\*{1,2}(?=[^\s*])"
)
_OTHER_MARKS = re.compile(
    r"\\(?=[-.*_#+!()\[\]|>~])|``*"
    # No name has an underscore in these places, so it marks italics whose other end is elsewhere.
    r"|_(?<![\w\\/=]_)(?=[A-Z][a-z]*+(?![\w=]))|_(?<=[.,:;!?)\"”]_)(?![\w*<])"
)


def _emphasis(mark: str) -> re.Pattern[str]:
    """Match a marked passage within one paragraph or cell, or code, where marks are literal.

    A mark with no partner is part of the text, as in "_ga", "*.acme.example" or "free*".
    """
    more = rf"(?<![^\W_].|[\\/=].|{mark}.){mark}{{0,2}}+(?!\s|{mark}|\.[^\W_]|[)\"'”’]\s)"
    inside = rf"(?:(?!{mark}{more}|\n[ \x00]*\n)[^|{BREAKS}])+?"
    # "_ga_*" and "_ga_<id>" are patterns for names.
    closes = rf"(?<![\s\\(]|{mark}){mark}\1(?![\w*<#]|{mark})"
    return re.compile(rf"`[^`\n]{{1,100}}`|{mark}({more})({inside}){closes}")


_EMPHASIS = [_emphasis(r"\*"), _emphasis("_")]
_GAP_BETWEEN_WORDS = re.compile(r"\x00(?<=[a-z.:!?].)\x00*(?=[A-Z])")
_BREAK = re.compile(f"[{BREAKS}]")
_UNDERSCORED_NAME = re.compile(r"_+(?:[a-z\d]+_+){2,}", re.IGNORECASE)


def mask(text: str) -> str:
    """Return a text of the same length, with markup replaced by gaps and structure marks."""
    masked = _CRLF.sub(lambda m: "\n".rjust(len(m[0]), "\u200b"), text)
    masked = _GARBLED_PUNCTUATION.sub(_mend, masked)
    masked = _SPECIAL.sub(lambda m: _CHARACTERS[ord(m[0])], masked)
    masked = _TYPED_APOSTROPHE.sub("'", _hide_unsaid(masked))
    masked = _TAG.sub(_mask_tag, masked)
    masked = _QUOTE_MARK.sub(_hide, masked)
    masked = _RULE.sub(lambda m: PARAGRAPH * len(m[0]), masked)
    masked = _TABLE_ROW.sub(_mask_table_row, masked)
    masked = _HEADING.sub(_mask_heading, masked)
    masked = _INLINE_MARKDOWN.sub(_hide, masked)
    for emphasis in _EMPHASIS:
        masked = emphasis.sub(_mask_emphasis, masked)
    masked = _OTHER_MARKS.sub(_hide, masked)
    return _ENTITY.sub(_mask_entity, masked)


def tidy(masked: str) -> str:
    """Turn a piece of masked text into one plain line."""
    words = _GAP_BETWEEN_WORDS.sub(" ", masked).replace(GAP, "")
    return " ".join(_BREAK.sub(" ", words).split())


def clean(text: str) -> str:
    """Return one plain line, free of markup and control characters."""
    return tidy(mask(text))


def _hide(match: re.Match[str]) -> str:
    return GAP * len(match[0])


def _mend(match: re.Match[str]) -> str:
    import ftfy

    return ftfy.fix_encoding(match[0]).ljust(len(match[0]), "\u200b")


def _hide_unsaid(masked: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(unsaid_spans(masked)):
        if end > done:
            pieces += [masked[done:start], GAP * (end - max(start, done))]
            done = end
    return "".join([*pieces, masked[done:]])


def _mask_emphasis(match: re.Match[str]) -> str:
    if not match[2] or _UNDERSCORED_NAME.fullmatch(match[0]):
        return match[0]
    return match[2].center(len(match[0]), GAP)


def _mask_tag(match: re.Match[str]) -> str:
    closing, name, line_break = match[1], match[2].lower(), match[3]
    if name in _LIST_TAGS:
        mark = LIST_CLOSE if closing else LIST_OPEN
    elif name == "li" and not closing:
        mark = ITEM
    elif name in _BLOCK_TAGS:
        mark = PARAGRAPH
    else:
        mark = " " if line_break or name in _CELL_TAGS else GAP
    return mark.ljust(len(match[0]), GAP)


def _mask_table_row(match: re.Match[str]) -> str:
    # Keep a row's cells together: "Biometric data" alone says the opposite of "Biometric data |
    # No".
    return _ROW_EDGE.sub(lambda edge: PARAGRAPH * len(edge[0]), match[0])


def _mask_heading(match: re.Match[str]) -> str:
    title = match[0].lstrip(" #").replace("\n", PARAGRAPH)
    return title.rjust(len(match[0]), PARAGRAPH)


def _mask_entity(match: re.Match[str]) -> str:
    entity = f"&{match[1] or match[2]};"
    decoded = html.unescape(entity)
    if decoded == entity:
        return match[0]
    if match[2]:
        decoded += " "
    return decoded.translate(_CHARACTERS).ljust(len(match[0]), GAP)
