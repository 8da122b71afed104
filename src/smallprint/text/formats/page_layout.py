"""Tell where an element stands in a page: at its edge, in a menu, or in a list of links."""

import re
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

_MAX_ANCESTORS = 30
_MENU = re.compile(r"\b(?:nav|navbar|navigation|menu|sidebar|aside)\b")
_EDGE = re.compile(r"\b(?:header|footer|banner|contentinfo|breadcrumbs?|masthead)\b")
_LISTS = ("ul", "ol", "dl", "table")


class Layout:
    """Whatever is in the page's main part is content, however it is named."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        heading = tree.css_first("h1")
        # A wrapper named "has-sidebar" is no sidebar, and it shows that by holding the heading.
        self._wrappers = {node.mem_id for node in _ancestors(heading)} if heading else set()

    def is_at_the_edge(self, node: LexborNode) -> bool:
        return self._is_within(node, _EDGE)

    def is_content(self, node: LexborNode) -> bool:
        return not (self._is_within(node, _EDGE) or self._is_within(node, _MENU))

    def _is_within(self, node: LexborNode, kind: re.Pattern[str]) -> bool:
        found = False
        for parent in _ancestors(node):
            if parent.tag in ("main", "article") or parent.attrs.get("role") == "main":
                return False
            if parent.tag == "header" or parent.mem_id not in self._wrappers:
                marks = (parent.tag, *map(parent.attrs.get, ("role", "id", "class")))
                names = " ".join(filter(None, marks))[:500].lower().replace("_", " ")
                found = found or (parent.tag != "body" and kind.search(names) is not None)
        return found


def group_links(links: list[LexborNode]) -> list[list[LexborNode]]:
    """Group links by their outermost list, or else by the nearest element with another address."""
    addresses: defaultdict[int, set[str | None]] = defaultdict(set)
    for link in links:
        for node in _ancestors(link):
            addresses[node.mem_id].add(link.attrs.get("href"))
    groups: defaultdict[int, list[LexborNode]] = defaultdict(list)
    for link in links:
        lists = [node for node in _ancestors(link) if node.tag in _LISTS]
        holders = (node for node in _ancestors(link) if len(addresses[node.mem_id]) > 1)
        groups[(lists[-1] if lists else next(holders, link)).mem_id].append(link)
    return list(groups.values())


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    for _ in range(_MAX_ANCESTORS):
        if (parent := node.parent) is None or parent.tag == "html":
            return
        yield (node := parent)
