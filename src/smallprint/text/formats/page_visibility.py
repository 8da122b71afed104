"""Follow whether the text at each place in a page is shown, and whether it is the page's word.

Hidden text is not dropped for that alone, since collapsed sections and tabs are hidden too.
"""

import re
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from smallprint.text.formats.page_styles import Attributes, Names, Styles, names_of

_FIELDS = ("input", "select", "textarea")
_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:left|top|text-indent)\s*:\s*-\d{3}"
    r"|(?<![\w-])(?:opacity|height|font-size)\s*:\s*0(?:px)?\s*(?:[;!]|$)",
    re.IGNORECASE,
)
_HIDING_CLASSES = frozenset(
    ".hidden .hide .is-hidden .d-none .invisible .sr-only .visually-hidden .visuallyhidden "
    ".screen-reader-text .offscreen .honeypot .gfield_visibility_hidden".split()
)
_LONGEST_PROMPT = 100
_TICKED = ("checkbox", "radio")
_NOT_FILLED_IN = ("button", "submit", "reset", "image")


class Place(NamedTuple):
    """The text in a `silent` place is left out.

    `hides` is true at an element that hides itself, and `hidden` anywhere inside one. `around` has
    those names of the ancestors that a style rule asks for.
    """

    silent: bool = False
    hides: bool = False
    hidden: bool = False
    in_form: bool = False
    around: Names = frozenset()


class Visibility:
    def __init__(self, root: LexborNode) -> None:
        self._styles = Styles(root)
        self._field_types = {
            field.id: _type_of(field) for field in root.css("input[id], select[id], textarea[id]")
        }

    def enter(self, outer: Place, node: LexborNode, attributes: Attributes) -> Place:
        if outer.silent:
            return outer
        tag = node.tag or ""
        names = names_of(tag, attributes)
        hides = _is_hidden(names, attributes)
        hidden, in_form = outer.hidden or hides, outer.in_form or tag == "form"
        silent = (
            self._styles.strikes_out(names, outer.around, attributes)
            or (tag == "label" and (hides or (hidden and in_form) or self._asks_for_a_value(node)))
            or (tag == "label" and outer.hides and _is_an_only_child(node))
            or (tag == "textarea" and is_a_field(tag, attributes) and (hides or _is_brief(node)))
        )
        around = outer.around | (names & self._styles.ancestor_names)
        return Place(silent, hides, hidden, in_form, around)

    def _asks_for_a_value(self, label: LexborNode) -> bool:
        """A tick box's label does not, and it can be a section's title or a clause."""
        kind = self._field_types.get(label.attrs.get("for") or "") or _type_nearby(label)
        return kind is not None and kind not in _TICKED


def is_a_field(tag: str, attributes: Attributes) -> bool:
    """Whether a form takes a value from this element."""
    is_button = (attributes.get("type") or "").lower() in _NOT_FILLED_IN
    return tag in _FIELDS and not is_button and "readonly" not in attributes


def _is_hidden(names: Names, attributes: Attributes) -> bool:
    style = attributes.get("style")
    return (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or not names.isdisjoint(_HIDING_CLASSES)
        or bool(style and _HIDING_STYLE.search(style))
    )


def _is_an_only_child(node: LexborNode) -> bool:
    return node.parent is not None and len(list(islice(node.parent.iter(), 2))) == 1


def _is_brief(textarea: LexborNode) -> bool:
    """A box for typing in may hold a prompt. Old sites also put their whole terms in one."""
    return len(textarea.text(strip=True)) <= _LONGEST_PROMPT


def _type_of(field: LexborNode) -> str | None:
    attributes = field.attributes
    is_field = is_a_field(field.tag or "", attributes)
    return (attributes.get("type") or "text").lower() if is_field else None


def _type_nearby(label: LexborNode) -> str | None:
    """Return the type of the field that is inside the label, or that comes right after it."""
    following = label.next
    for _ in range(3):
        if (
            following
            and not following.is_element_node
            and not (following.text_content or "").strip()
        ):
            following = following.next
    nearby = list(label.iter())
    if following and following.is_element_node:
        # A field often has a wrapper of its own.
        nearby += [following, *islice(following.iter(), 1)]
    return next(filter(None, (_type_of(node) for node in nearby if node.tag in _FIELDS)), None)
