"""Find where a page with little to say keeps its policy: a frame, a script, a file or chapters."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from smallprint.report import Status
from smallprint.text import genre, signposts
from smallprint.text.content import RefusedError
from smallprint.text.formats.page_layout import Layout, group_links
from smallprint.text.languages import Words, phrases
from smallprint.text.sentences import split_sentences
from smallprint.text.signposts import FEWEST_SECTIONS, Lead, SignpostError, Way, Wording
from smallprint.text.substance import substance

_SCRIPTED = (
    "The policy's text is missing until JavaScript fills it in. Give its URL with --render, or "
    "open it in your browser, copy the text, and give that."
)
_MAX_ELEMENTS, _MAX_MOUNTS, _MAX_PANELS, _LONGEST_LABEL = 500, 2_000, 50, 200
_FRAMES = "frame, iframe, embed, object, a.iubenda-embed"
_SOURCES = ("data-src", "src", "data", "href")
_UNSEEN = re.compile(r"\b(?:width|height)\W{1,2}[01](?![\d.])|display:\s*none|(?<![-\w])hidden=")
_FILLS_THE_PAGE = re.compile(r"\bheight\W{1,2}(?:[7-9]\d\d|\d{4}|100%|\d+vh)|\.pdf\b")
_MOUNT = re.compile(
    r"termly-embed|otnotice|cookiedeclaration|termageddon|getterms"
    r"|(?:policy|privacy|terms|legal|tos)[-_ /]?(?:embed|root|container|content|body|text|widget"
    r"|mount|app|doc|viewer|placeholder)|(?:embed|load|render)\w*[-_/](?:policy|privacy|terms)"
    r"|data-(?:policy|terms|document)|(?:policy|privacy|terms)\.js|id=policy\b"
)
_COLLAPSIBLE = "details, [aria-expanded], [class*=accordion i], [data-toggle], [data-bs-toggle]"
_PANELS = "details, [class*=accordion i]:is([class$=item i], [class*='item ' i])"
_FILE = re.compile(r"\.(?:pdf|docx?|odt|rtf)(?:$|[?#&])", re.IGNORECASE)
_FILE_LABEL = re.compile(r"\bpdf\b|^download(?: it| here| now)?$", re.IGNORECASE)
_THE_WHOLE = Words(r"\b<signposts.whole>\b", with_english=True)
_NUMBERED = Words(r"<signposts.chapter> \w|\d{1,2}[.)] ", with_english=True)
_TRANSLATION = re.compile(r"(?:/|lang=)[a-z]{2}(?:[-_][A-Za-z]{2})?/?$")
_NOT_A_PAGE = re.compile(r"#(?![/!])|(?!https?:)[a-z][\w+.-]*:|/?$", re.IGNORECASE)
_CONTROL = phrases("signposts.control", r"\W*{}")


def refuse_signpost_pages(tree: LexborHTMLParser, text: str, title: str, language: str) -> None:
    """`text` is the page's body, and `title` its title if that names a policy."""
    wording = Wording(
        text, [sentence.text for sentence in split_sentences(text, language=language)], language
    )
    for way, leads in _ways(tree, wording, bool(title)):
        # An error page suggests other pages too.
        genre.refuse_walls_and_errors(text.partition("\n")[0], language)
        base = _source(node) if (node := tree.css_first("base[href]")) else ""
        raise SignpostError(way, leads, base, title, "" if wording.is_slight() else text, language)
    scripts = [node for node in tree.css("script") if "json" not in (node.attrs.get("type") or "")]
    if title and _has_empty_panels(tree, wording):
        status: Status = "needs_javascript" if scripts else "not_a_policy"
        raise RefusedError(status, signposts.EMPTY_SECTIONS)
    if scripts and title and text and _awaits_an_embed(tree, wording):
        genre.refuse_stand_ins(" ".join(text.split()), language)
        raise RefusedError("needs_javascript", _SCRIPTED)


def _ways(
    tree: LexborHTMLParser, wording: Wording, titled: bool
) -> Iterator[tuple[Way, list[Lead]]]:
    layout, language = Layout(tree), wording.language
    frames = [
        node for node in tree.css(_FRAMES)[:_MAX_ELEMENTS] if _may_hold_a_policy(node, language)
    ]
    frames = [node for node in frames if not layout.is_at_the_edge(node)]
    named = [node for node in frames if _is_meant_for_a_policy(node, language)]
    expected = titled or named or not wording.text
    if frames and expected and wording.is_slight(bool(named) + wording.points("frame")):
        yield "frame", [Lead(_source(node), "") for node in named or frames]
    if not (titled or wording.only_introduces()):
        return
    links = tree.css("a[href]")
    if len(links) > _MAX_ELEMENTS:
        links = tree.css(":is(main, [role=main]) a[href]") or links
    links = [node for node in links[:_MAX_ELEMENTS] if _leaves_the_page(node, language)]
    inside = [node for node in links if layout.is_content(node)]
    chapters = _chapters(inside, language)
    if not chapters and wording.points("chapters"):
        # They may have unusual titles, or be in a menu beside the text.
        lists = [nodes for nodes in group_links(inside) if len(nodes) >= FEWEST_SECTIONS]
        beside = [node for node in links if not layout.is_at_the_edge(node)]
        chapters = list(map(_lead, lists[0])) if len(lists) == 1 else _chapters(beside, language)
    if chapters and wording.leaves_to_chapters([lead.label for lead in chapters]):
        yield "chapters", chapters
    files = [_lead(node) for node in inside if _is_a_file(node)]
    has_more = any(_THE_WHOLE[language].search(lead.label) for lead in files)
    if files and wording.is_slight(has_more or wording.points("file")):
        yield "file", files
    documents = [
        lead for lead in map(_lead, inside) if genre.is_a_policy_title(lead.label, language)
    ]
    if documents and wording.is_slight() and (len(documents) > 1 or wording.only_introduces()):
        yield "chapters", documents


def _has_empty_panels(tree: LexborHTMLParser, wording: Wording) -> bool:
    if wording.has_empty_sections(collapsible=len(tree.css(_COLLAPSIBLE)) >= FEWEST_SECTIONS):
        return True
    # The text lacks a title that is a plain button, and does not show which lines are titles.
    layout = Layout(tree)
    panels = [node for node in tree.css(_PANELS)[:_MAX_PANELS] if layout.is_content(node)]
    empty = [
        node
        for node in panels
        if (title := node.css_first("summary, button"))
        and title.text(strip=True) == node.text(strip=True)
        and not substance(
            [title.text(separator=" ", strip=True)[:_LONGEST_LABEL]], wording.language
        )
    ]
    mostly_empty = len(empty) >= FEWEST_SECTIONS and 2 * len(empty) > len(panels)
    return mostly_empty and wording.substance <= len(empty) + 1


def _awaits_an_embed(tree: LexborHTMLParser, wording: Wording) -> bool:
    places = tree.css("body :is(div, section, script[src])")[:_MAX_MOUNTS]
    mounts = [node for node in places if _is_a_mount(_markup(node))]
    if any(map(_is_empty, mounts[:_MAX_PANELS])):
        return wording.is_slight(1 + wording.points("frame"))
    heading = tree.css_first("h1")
    scripted = heading and heading.parent and heading.parent.css_first("script[src]")
    signs = bool(scripted) and wording.ends_above_the_policy()
    if wording.points("file") or not wording.is_slight(signs):
        return False
    return signs or wording.only_introduces() or bool(scripted and wording.speaks_of_the_policy())


def _is_a_mount(markup: str) -> bool:
    return _MOUNT.search(markup) is not None and not signposts.is_a_widget(markup)


def _is_empty(node: LexborNode) -> bool:
    words = node.text(strip=True).lower()
    return not words or words.startswith("loading")


def _may_hold_a_policy(frame: LexborNode, language: str) -> bool:
    markup = _markup(frame)
    plays = "autoplay" in (frame.attrs.get("allow") or "")
    # A full title outweighs the address, whose host may be a company with "chat" in its name.
    title = frame.attrs.get("title") or ""
    is_titled = " " in title and genre.is_a_policy_title(title, language)
    is_a_widget = signposts.is_a_widget(title if is_titled else markup)
    if plays or _UNSEEN.search(markup) or is_a_widget:
        return False
    is_a_picture = re.search(r"\.svg\b|type=image", markup)
    return bool(_source(frame) or "srcdoc" in frame.attrs) and not is_a_picture


def _is_meant_for_a_policy(frame: LexborNode, language: str) -> bool:
    markup = _markup(frame)
    return signposts.is_named_as_a_policy(markup, language) or bool(_FILLS_THE_PAGE.search(markup))


def _chapters(links: list[LexborNode], language: str) -> list[Lead]:
    """Return the links of those lists in which most links are named like a policy's chapters."""
    # Several files are usually editions or translations of one policy.
    links = [
        node
        for node in links
        if _NUMBERED[language].match(_lead(node).label) or not _is_a_file(node)
    ]
    lists = (list(map(_lead, nodes)) for nodes in group_links(links))
    return [
        lead
        for leads in lists
        if len(leads) > 1
        and 2 * sum(_is_like_a_chapter(lead, language) for lead in leads) >= len(leads)
        for lead in leads
    ]


def _is_like_a_chapter(lead: Lead, language: str) -> bool:
    if genre.is_a_policy_title(lead.label, language):
        return False
    folder = lead.href.rstrip("/").rpartition("/")[0].rpartition("/")[2]
    is_below = folder in ("privacy", "terms", "privacy-policy")
    return signposts.names_a_topic(lead.label, language) or (
        is_below and not _TRANSLATION.search(lead.href)
    )


def _leaves_the_page(link: LexborNode, language: str) -> bool:
    href, label = _lead(link)
    return not (_NOT_A_PAGE.match(href) or _CONTROL[language].match(label.lower()))


def _is_a_file(link: LexborNode) -> bool:
    href, label = _lead(link)
    return bool(_FILE.search(href) or _FILE_LABEL.search(label)) or "download" in link.attrs


def _lead(link: LexborNode) -> Lead:
    heading = link.css_first("h2, h3, h4, h5") or link
    return Lead(_source(link), " ".join(heading.text(separator=" ")[:_LONGEST_LABEL].split()))


def _source(node: LexborNode) -> str:
    return next(filter(None, map(node.attrs.get, _SOURCES)), "").strip()


def _markup(node: LexborNode) -> str:
    """Return the attributes that name or size an element. Permissions such as `allow` do not."""
    attributes = node.attributes.items()
    pairs = (f"{k}={(v or '')[:500]}" for k, v in attributes if k not in ("sandbox", "allow"))
    return " ".join(pair for pair in pairs if not pair.startswith("referrerpolicy")).lower()
