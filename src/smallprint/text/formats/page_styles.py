"""Tell which of a page's elements are struck out, by their tags, styles or the style sheets.

Selectors are matched here and not by the parser, which can take minutes over a hostile one. Only
tags, classes and ids are understood. Any other rule is passed over, so its text is kept.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from smallprint.text.formats.page_tree import ORIGINAL_TAG
from smallprint.text.unsaid import LINE_THROUGH

Attributes = Mapping[str, str | None]
# An element's tag, id and classes as a selector writes them: {"p", "#fees", ".old"}.
Names = frozenset[str]

_STRIKING_TAGS = frozenset(("del", "s", "strike"))
# The rules for these are usually in a linked sheet, which a saved page lacks.
_STRIKING_CLASSES = frozenset(
    ".line-through .text-decoration-line-through .text-line-through .strikethrough .strike-through "
    ".strikeout .struck .struck-out".split()
)
_NAME = re.compile(r"[.#]?[\w-]+")
_PLAIN_SELECTOR = re.compile(r"[\w.#>\s-]{1,200}")
_ALWAYS_APPLIES = re.compile(r"layer\b.*|media\s+(?:all|(?:only )?screen)\s*", re.I | re.DOTALL)
_MOST_CSS_CHARS, _MOST_RULES, _DEEPEST_AT_RULE = 1_000_000, 100, 3


class _Rule(NamedTuple):
    """`own` are the names that an element needs, and `around` those that its ancestors need."""

    weight: tuple[int, ...]
    own: Names
    around: Names
    strikes: bool


class Styles:
    def __init__(self, root: LexborNode) -> None:
        trees = [root, *root.template_fragments()]
        sheets = [
            css
            for tree in trees
            for style in tree.css("style:not([media=print])")
            if "line-through" in (css := style.text())
        ]
        rules = list(_rules("\n".join(sheets)[:_MOST_CSS_CHARS])) if sheets else []
        self._struck = frozenset(name for rule in rules if rule.strikes for name in rule.own)
        relevant = (rule for rule in rules if not rule.own.isdisjoint(self._struck))
        # The heaviest rule wins, and the last of equally heavy ones.
        self._rules = sorted(islice(relevant, _MOST_RULES), key=lambda rule: rule.weight)[::-1]
        self.ancestor_names = frozenset(name for rule in self._rules for name in rule.around)

    def strikes_out(self, names: Names, around: Names, attributes: Attributes) -> bool:
        style = attributes.get("style") or ""
        if "text-decoration" in style.lower() and (own := _strikes(style)) is not None:
            return own
        for rule in self._rules if not names.isdisjoint(self._struck) else ():
            if rule.own <= names and rule.around <= around:
                return rule.strikes
        return attributes.get("role") == "deletion" or not (
            names.isdisjoint(_STRIKING_TAGS) and names.isdisjoint(_STRIKING_CLASSES)
        )


def names_of(tag: str, attributes: Attributes) -> Names:
    names = [attributes.get(ORIGINAL_TAG) or tag]
    if classes := attributes.get("class"):
        names += [f".{name}" for name in classes.split()]
    if identity := attributes.get("id"):
        names.append(f"#{identity}")
    return frozenset(names)


def _strikes(declarations: str) -> bool | None:
    """Return None if they say nothing of lines under, over or through the text."""
    found = re.findall(r"(?<![\w-])text-decoration(?:-line)?\s*:[^;{}]*", declarations, re.I)
    return LINE_THROUGH.match(found[-1]) is not None if found else None


def _rules(css: str) -> Iterator[_Rule]:
    import tinycss2

    def read(rules: Iterable[Any], depth: int) -> Iterator[_Rule]:
        for rule in rules:
            if rule.type == "qualified-rule":
                strikes = _strikes(_flat(rule.content))
                for selector in _flat(rule.prelude).split(",") if strikes is not None else ():
                    if _PLAIN_SELECTOR.fullmatch(selector) and _NAME.search(selector):
                        yield _rule(selector, strikes=bool(strikes))
            elif rule.type == "at-rule" and depth < _DEEPEST_AT_RULE and _always_applies(rule):
                yield from read(tinycss2.parse_rule_list(rule.content or []), depth + 1)

    return read(tinycss2.parse_stylesheet(css, skip_comments=True), 0)


def _always_applies(at_rule: Any) -> bool:
    return _ALWAYS_APPLIES.fullmatch(f"{at_rule.at_keyword} {_flat(at_rule.prelude)}") is not None


def _flat(tokens: Iterable[Any]) -> str:
    """Write the tokens out, with a placeholder for brackets and nested rules."""
    return "".join(
        "()"
        if hasattr(token, "content") or token.type in ("function", "error")
        else token.serialize()
        for token in tokens
    )


def _rule(selector: str, *, strikes: bool) -> _Rule:
    *around, own = selector.replace(">", " ").split()
    weight = (selector.count("#"), selector.count("."), len(around))
    return _Rule(weight, _names_in(own), _names_in(" ".join(around)), strikes)


def _names_in(selector: str) -> Names:
    return frozenset(name if name[0] in ".#" else name.lower() for name in _NAME.findall(selector))
