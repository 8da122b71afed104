"""The links on a page that may lead to a policy, the likeliest first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from urllib.parse import unquote

from httpx2 import URL
from selectolax.lexbor import LexborHTMLParser, LexborNode

from smallprint.fetching.ownership import makes_captchas
from smallprint.fetching.policy_kinds import Kind, Label, names_hub, read_label
from smallprint.fetching.urls import parse_url
from smallprint.text.content import Content, RefusedError
from smallprint.text.decoding import decode
from smallprint.text.formats.page_blocks import read_blocks
from smallprint.text.formats.page_tree import parse_page
from smallprint.text.formats.web_page import page_language
from smallprint.text.languages import ENGLISH, Words

_MAX_LINKS = 10_000
_MAX_CANDIDATES = 100
_LONGEST_NOTICE = 300
_RELATIONS = {"terms-of-service": "terms of service", "privacy-policy": "privacy policy"}
_FOOTER = re.compile(r"footer|contentinfo|colophon", re.IGNORECASE)
_NOT_LEGAL_PATH = re.compile(
    r"/(?:blogs?|news|newsroom|press|posts?|stories|products?|features?|solutions|recipes?"
    r"|tags?|category|collections|topics?|forums?|glossary|careers|jobs|20\d\d/\d\d)/"
    r"|glossary|generator",
    re.IGNORECASE,
)
_CAPTCHA = re.compile(r"captcha|turnstile", re.IGNORECASE)
_CREDITS_ANOTHER = Words(r"captcha|turnstile|\b<discovery.credit>\b|\w['’]s\s*$", with_english=True)


@dataclass(frozen=True, slots=True)
class Link:
    """A link that may lead to a policy.

    `plain` means that the site itself calls the target its policy. `credited` means that the words
    around the link attribute it to another company.
    """

    url: URL
    kinds: frozenset[Kind]
    plain: bool = False
    full: bool = False
    in_footer: bool = False
    credited: bool = False
    to_hub: bool = False


@dataclass(frozen=True)
class ParsedPage:
    url: URL
    tree: LexborHTMLParser


def parsed(content: Content | RefusedError) -> ParsedPage | None:
    """Return nothing for a page that was refused, or that is too large or tangled to parse."""
    if isinstance(content, Content):
        with suppress(RefusedError):
            return ParsedPage(URL(content.url or ""), parse_page(decode(content)))
    return None


def language_of(page: ParsedPage | None) -> str:
    if page and page.tree.root:
        with suppress(RefusedError):
            return page_language(page.tree, read_blocks(page.tree.root)[0])
    return ENGLISH


def find_links(page: ParsedPage | None, brand: frozenset[str], language: str) -> list[Link]:
    if not page:
        return []
    base, tree = page.url, page.tree
    if node := tree.css_first("base[href]"):
        with suppress(RefusedError):
            base = parse_url(node.attributes["href"] or "", base)
    nodes = tree.css("a[href], area[href], link[rel][href]")
    # Read from the end of the page, so that the limits never cut off the footer's links.
    found = (_read_link(node, base, brand, language) for node in reversed(nodes[-_MAX_LINKS:]))
    links = list(islice(filter(None, found), _MAX_CANDIDATES))[::-1]
    return sorted(links, key=lambda link: (link.plain, link.in_footer, link.full), reverse=True)


def _read_link(node: LexborNode, base: URL, brand: frozenset[str], language: str) -> Link | None:
    attributes = node.attributes
    href, _, fragment = (attributes.get("href") or "").strip().partition("#")
    if fragment.startswith(("/", "!")):
        href += f"#{fragment}"
    relations = (attributes.get("rel") or "").lower().split()
    text = " and ".join(_RELATIONS[name] for name in relations if name in _RELATIONS)
    if not href or (node.tag == "link" and not text):
        return None
    declared = bool(text)
    text = text or node.text(separator=" ").strip()
    text = text or attributes.get("aria-label") or attributes.get("title") or ""
    page_name = unquote(href.partition("?")[0].rstrip("/").rpartition("/")[2])
    label, path = read_label(text, brand, language), read_label(page_name, brand, language)
    to_hub = names_hub(text, language) or names_hub(page_name, language)
    if not (label.kinds or path.plain or to_hub):
        return None
    try:
        url = parse_url(href, base)
    except RefusedError:
        return None
    in_footer = (declared and node.tag == "link") or _in_footer(node)
    if _NOT_LEGAL_PATH.search(url.path) and not (in_footer and label.plain and label.full):
        return None
    return Link(
        url,
        label.kinds or path.kinds,
        plain=_is_plain(label, path, in_footer),
        full=label.full,
        in_footer=in_footer,
        credited=bool(_CREDITS_ANOTHER[language].search(_words_before(node)))
        or _in_captcha_notice(node, url),
        to_hub=to_hub,
    )


def _is_plain(label: Label, path: Label, in_footer: bool) -> bool:
    # A "/cookies" path proves nothing, because a shop's menu may mean the kind that is eaten.
    path_agrees = bool(label.kinds & path.kinds - {"cookies"})
    return label.plain and (label.full or in_footer or path_agrees)


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None and parent.tag not in ("body", "html"):
        yield (node := parent)


def _in_footer(node: LexborNode) -> bool:
    marked = False
    for parent in _ancestors(node):
        if parent.tag in ("article", "blockquote", "main"):
            # A footer in here belongs to a post or a quotation.
            return False
        marks = (parent.attributes.get(name) for name in ("id", "class", "role"))
        marked = marked or bool(_FOOTER.search(" ".join(filter(None, (parent.tag, *marks)))))
    return marked


def _in_captcha_notice(node: LexborNode, url: URL) -> bool:
    """A notice that names the captcha after its links, above them, or only in its markup."""
    for parent in islice(_ancestors(node), 4):
        if _CAPTCHA.search(f"{parent.attributes.get('id')} {parent.attributes.get('class')}"):
            return True
        if parent.tag == "p" or makes_captchas(url):
            words = " ".join(parent.text(separator=" ").split())
            if len(words) <= _LONGEST_NOTICE and (_CAPTCHA.search(words) or " apply" in words):
                return makes_captchas(url) or len(parent.css("a")) <= 2
    return False


def _words_before(node: LexborNode) -> str:
    """The text that leads up to a link, within its paragraph or list."""
    text = ""
    for step in islice((node, *_ancestors(node)), 4):
        sibling = step.prev
        for _ in range(12):
            if sibling is None or sibling.tag in ("p", "div", "ul", "nav", "section", "br"):
                break
            if sibling.tag not in ("li", "script", "style"):
                text = f"{sibling.text()[-200:]} {text}"
            sibling = sibling.prev
        if step.parent is None or step.parent.tag in ("p", "div", "nav", "footer", "td"):
            break
    return " ".join(text.split())[-160:]
