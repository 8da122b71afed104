"""Tell a page's navigation and cookie banners from its clauses. Doubtful text is kept.

A class name such as "cookie-notice" or "sidebar" is not enough to drop an element, because policies
use those names too.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate

from smallprint.text import genre
from smallprint.text.formats.page_blocks import PageBlock, Region

_NAVIGATION = re.compile(
    r"\b(?:nav|navbar|navigation|menu|menubar|breadcrumbs?|sidebar|toc|masthead|header|aside"
    r"|banner|search|complementary|social|share|newsletter|template|noscript)\b"
)
_MAIN = re.compile(r"(?:main|article|\S+ main)\b")
_FOOTER = re.compile(r"\b(?:footer|contentinfo)\b")
_CONSENT_TOOL = re.compile(
    r"\b(?:onetrust (?:consent|banner|pc) sdk|cybot cookiebot dialog|cc window|didomi host"
    r"|qc cmp2 container|truste consent track|usercentrics root|osano cm window|cky consent"
    r"|cky modal|cmplz cookiebanner|iubenda cs banner|cookie law info bar|cli modal"
    r"|moove gdpr cookie|hs eu cookie confirmation|shopify pc|govuk cookie banner|cc banner)\b"
)
_CONSENT = re.compile(r"cookie|consent|gdpr")
_OVERLAY = re.compile(
    r"\b(?:(?:alert)?dialog|modal|pop ?up|overlay|toast|(?<!table )(?<!layout )fixed)\b"
)
_BAR = re.compile(r"(?:banner|(?<!side)bar)\b")
_ANSWER = re.compile(
    r"(?:i |yes, i )?(?:accept|agree|allow|understand|reject|decline|deny|got it|ok(?:ay)?|dismiss)"
    r"\b.{0,30}|close|[×✕x]"
)
_NOT_A_CLAUSE = re.compile(
    r"(?:©|(?:\(c\)|copyright)\W{1,5}(?:c\W+)?\d{4}).{0,120}"
    r"|.{0,60}©.{0,60}|.{0,80}all rights reserved\.?"
    r"|.{0,80}protected by (?:re|h)captcha.{0,100}|.{0,80}\{\{.*",
    re.IGNORECASE,
)
_MENU_ROLES = ("navigation", "menu", "menubar")
_SCRIPT_NOTICE = re.compile(r"javascript", re.IGNORECASE)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[-_\s:;]+")
_LONGEST_BANNER, _LONGEST_FOOTER, _SECTION_PROSE = 2_000, 5_000, 300
_LONGEST_DESCRIPTION, _POLICY_SHARE = 120, 0.8


def is_prose(block: PageBlock) -> bool:
    """Whether the block is running text, rather than a label or a row of links."""
    own = len(block.text) - block.linked
    ends = block.text.rstrip("\"'”’) |").endswith((".", ":", ";", "!"))
    return own >= (25 if ends else 100) and not _NOT_A_CLAUSE.fullmatch(block.text)


class Furniture:
    """`dropped` and `footer` hold indexes of blocks. A footer's clauses are not dropped."""

    def __init__(self, blocks: Sequence[PageBlock], regions: Sequence[Region]) -> None:
        self._blocks = blocks
        self._characters = self._total(lambda block: len(block.text))
        self._prose = self._total(lambda block: len(block.text) * is_prose(block))
        self._paragraphs = self._total(is_prose)
        self._linked = self._total(lambda block: block.linked)
        self._cookies = self._total(lambda block: genre.mentions_cookies(block.text))
        self._answers = self._total(
            lambda block: sum(bool(_ANSWER.fullmatch(label.lower())) for label in block.controls)
        )
        self._links = self._total(lambda block: len(block.controls))
        self._headings = self._total(lambda block: block.kind == "heading")
        self._titles = self._total(lambda block: block.prefix == "# ")
        self.banner: set[int] = set()
        self.footer: set[int] = set()
        self.dropped: set[int] = set()
        self._sort([(region, _names(region)) for region in regions])

    def _total(self, measure: Callable[[PageBlock], int]) -> Callable[[range], int]:
        sums = [0, *accumulate(map(measure, self._blocks))]
        return lambda blocks: sums[blocks.stop] - sums[blocks.start]

    def _sort(self, named: list[tuple[Region, str]]) -> None:
        menus = _covered([r for r, _ in named if self._is_menu(r)])
        footers = [r for r, names in named if self._is_footer(r.blocks, names)]
        navigation = [r for r, names in named if self._is_navigation(r.blocks, names)]
        asking = self._banners(named, policy=set())
        main = _covered([r for r, names in named if _MAIN.match(names)])
        suspect = menus | _covered(footers) | _covered(navigation) | asking
        policy = main | self._policy([region for region, _ in named], suspect)
        self.footer = _covered(
            [r for r in footers if r.blocks.start not in (main if r.tag == "footer" else policy)]
        )
        around = self.footer | _covered(
            [r for r in navigation if r.blocks.start not in policy or self._is_all_links(r.blocks)]
        )
        self.banner = self._banners(named, policy)
        for region, _ in named:
            start = region.blocks.start
            if region.tag == "noscript" and _SCRIPT_NOTICE.search(self._blocks[start].text):
                self.dropped.add(start)
        self.dropped |= self.banner | menus
        listing = False
        for index, block in enumerate(self._blocks):
            listed = listing and block.kind in ("item", "row")
            if not listed and (not is_prose(block) if index in around else _is_only_a_link(block)):
                self.dropped.add(index)
            listing = listed or (index not in self.dropped and block.text.endswith(":"))

    def _policy(self, regions: list[Region], suspect: set[int]) -> set[int]:
        """Return the blocks that belong to the policy.

        They are those between the first and last plain paragraphs, and those in the smallest
        element that holds most of the plain paragraphs.
        """
        plain = [i for i, block in enumerate(self._blocks) if i not in suspect and is_prose(block)]
        if not plain:
            return set()
        enough = max(2, _POLICY_SHARE * len(plain))
        holders = (
            region.blocks
            for region in regions
            if region.tag != "body"
            and bisect_left(plain, region.blocks.stop) - bisect_left(plain, region.blocks.start)
            >= enough
        )
        return {*range(plain[0], plain[-1]), *next(holders, ())}

    def _banners(self, named: list[tuple[Region, str]], policy: set[int]) -> set[int]:
        found: set[int] = set()
        for region, names in named:
            blocks = region.blocks
            # An element does not become a banner just because it contains one.
            if _CONSENT_TOOL.search(names) or (
                self._is_banner(blocks, names, in_policy=blocks.start in policy)
                and found.isdisjoint(blocks)
            ):
                found.update(blocks)
        return found

    def _is_menu(self, region: Region) -> bool:
        """Whether this is a menu.

        A menu may describe each link in a sentence, but an unclosed menu element that holds the
        whole policy is not one.
        """
        blocks = region.blocks
        declared = region.tag == "nav" or region.attributes.get("role") in _MENU_ROLES
        if not declared or self._titles(blocks) or self._holds_most(blocks, 0.9):
            return False
        longest = _LONGEST_DESCRIPTION * self._paragraphs(blocks)
        return self._links(blocks) >= self._paragraphs(blocks) and self._prose(blocks) <= longest

    def _is_footer(self, blocks: range, names: str) -> bool:
        small = self._characters(blocks) <= _LONGEST_FOOTER and not self._titles(blocks)
        return small and _FOOTER.search(names) is not None

    def _is_navigation(self, blocks: range, names: str) -> bool:
        if not (self._linked(blocks) and (_NAVIGATION.search(names) or _FOOTER.search(names))):
            return False
        prose = self._prose(blocks)
        if prose >= _SECTION_PROSE and 3 * prose >= self._characters(blocks):
            return False
        # A section's own header, or an accordion's, holds its title and no menu.
        return not (len(blocks) <= 2 and self._headings(blocks))

    def _is_all_links(self, blocks: range) -> bool:
        return 3 * self._linked(blocks) > 2 * self._characters(blocks)

    def _holds_most(self, blocks: range, share: float) -> bool:
        return self._prose(blocks) > share * self._prose(range(len(self._blocks)))

    def _is_banner(self, blocks: range, names: str, *, in_policy: bool) -> bool:
        if self._characters(blocks) > _LONGEST_BANNER or not self._cookies(blocks):
            return False
        named, asks = _CONSENT.search(names), self._answers(blocks)
        if not (named or asks):
            return False
        words = genre.plain(" ".join(self._blocks[i].text for i in blocks))
        # A short policy in a dialog, or above an "I agree" button, can look like a banner. It
        # differs in making up most of its page.
        if self._holds_most(blocks, 0.5):
            return not self._titles(blocks) and genre.is_only_a_banner(words)
        wording = genre.sounds_like_a_banner(words)
        if genre.is_a_policy_title(self._blocks[blocks.start].text) and not (named and asks):
            return False
        if _OVERLAY.search(names) or (named and _BAR.search(names)):
            return bool(asks or wording or not in_policy)
        if self._titles(blocks):
            return False
        if in_policy:
            return bool(named and asks and wording and not self._headings(blocks))
        if named:
            return bool(asks or wording)
        return asks > 1 or (wording and not self._headings(blocks))


def _names(region: Region) -> str:
    """Return the tag, then the role, id and classes, as lower-case words."""
    keys = ("role", "id", "class", "aria-label", "style")
    names = " ".join(filter(None, (region.tag, *map(region.attributes.get, keys))))
    return _WORD_BREAK.sub(" ", names[:500]).lower()


def _covered(regions: Sequence[Region]) -> set[int]:
    covered: set[int] = set()
    for region in reversed(regions):  # Outer regions come last, and cover the inner ones.
        if region.blocks.start not in covered:
            covered.update(region.blocks)
    return covered


def _is_only_a_link(block: PageBlock) -> bool:
    own = len(block.text) - block.linked
    label = own <= 3 * len(block.controls) and block.linked < 60 * max(len(block.controls), 1)
    sentence = block.text.endswith((".", "?", ":")) and " " in block.text
    return label and not sentence and block.kind != "heading"
