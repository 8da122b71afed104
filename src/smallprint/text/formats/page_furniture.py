"""Tell a page's navigation and cookie banners from its clauses. In doubt, text is a clause.

A name such as "cookie-notice" or "sidebar" only raises a suspicion: policies use them too.
"""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from smallprint.text.formats.page_blocks import PageBlock, Region
from smallprint.text.genre import plain, sounds_like_a_banner

_NAVIGATION = re.compile(
    r"\b(?:nav|navbar|navigation|menu|menubar|breadcrumbs?|sidebar|toc|masthead|header|aside"
    r"|banner|search|complementary|social|share|newsletter|template|noscript)\b"
)
_FOOTER = re.compile(r"\b(?:footer|contentinfo)\b")
_CONSENT_TOOL = re.compile(
    r"\b(?:onetrust (?:consent|banner|pc) sdk|cybot cookiebot dialog|cc window|didomi host"
    r"|qc cmp2 container|truste consent track|usercentrics root|osano cm window|cky consent"
    r"|cky modal|cmplz cookiebanner|iubenda cs banner|cookie law info bar|cli modal)\b"
)
_CONSENT = re.compile(r"cookie|consent|gdpr")
_OVERLAY = re.compile(r"\b(?:(?:alert)?dialog|modal|pop ?up|overlay|toast|fixed)\b")
_BAR = re.compile(r"(?:banner|bar)\b")
_ANSWER = re.compile(
    r"(?:i |yes, i )?(?:accept|agree|allow|understand|reject|decline|deny|got it|ok(?:ay)?|dismiss)"
    r"\b.{0,30}|close|[×✕x]"
)
_NOT_A_CLAUSE = re.compile(
    r"(?:©|\(c\)|copyright\b).{0,120}|.{0,60}©.{0,60}|.{0,80}all rights reserved\.?"
    r"|.{0,80}protected by (?:re|h)captcha.{0,100}|.{0,80}\{\{.*",
    re.IGNORECASE,
)
_SCRIPT_NOTICE = re.compile(r"javascript", re.IGNORECASE)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[-_\s:;]+")
_LONGEST_BANNER, _LONGEST_FOOTER, _SECTION_PROSE = 2_000, 5_000, 300


def is_prose(block: PageBlock) -> bool:
    """Says something in its own words, as opposed to a label or a row of links."""
    own = len(block.text) - block.linked
    ends = block.text.rstrip("\"'”’) |").endswith((".", ":", ";", "!"))
    return own >= (25 if ends else 100) and not _NOT_A_CLAUSE.fullmatch(block.text)


class Furniture:
    """`dropped` and `footer` hold indexes of blocks. A footer's clauses are not dropped."""

    def __init__(self, blocks: Sequence[PageBlock], regions: Sequence[Region]) -> None:
        self._blocks = blocks
        self._characters = self._total(lambda block: len(block.text))
        self._prose = self._total(lambda block: len(block.text) * is_prose(block))
        self._cookies = self._total(lambda block: "cookie" in block.text.lower())
        self._answers = self._total(lambda b: any(_ANSWER.fullmatch(c.lower()) for c in b.controls))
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
        main = _covered([r for r, names in named if re.match(r"main|article|\S+ main\b", names)])
        self.footer = _covered([r for r, names in named if self._is_footer(r.blocks, names)]) - main
        around = self.footer | _covered(
            [r for r, names in named if self._is_navigation(r.blocks, names)]
        )
        body = [i for i, block in enumerate(self._blocks) if i not in around and is_prose(block)]
        for region, names in named:
            start, stop = region.blocks.start, region.blocks.stop
            if self._characters(region.blocks) > _LONGEST_BANNER and not _CONSENT_TOOL.search(
                names
            ):
                continue
            in_policy = start in main or bool(body and body[0] < start and stop <= body[-1])
            if self._is_banner(region.blocks, names, in_policy):
                self.banner.update(region.blocks)
            elif region.tag == "noscript" and _SCRIPT_NOTICE.search(self._blocks[start].text):
                self.dropped.add(start)
        self.dropped |= self.banner
        listing = False
        for index, block in enumerate(self._blocks):
            listed = listing and block.kind in ("item", "row")
            if not listed and (not is_prose(block) if index in around else _is_only_a_link(block)):
                self.dropped.add(index)
            listing = listed or (index not in self.dropped and block.text.endswith(":"))

    def _is_footer(self, blocks: range, names: str) -> bool:
        small = self._characters(blocks) <= _LONGEST_FOOTER and not self._titles(blocks)
        return small and _FOOTER.search(names) is not None

    def _is_navigation(self, blocks: range, names: str) -> bool:
        if not (_NAVIGATION.search(names) or _FOOTER.search(names)):
            return False
        prose = self._prose(blocks)
        if prose >= _SECTION_PROSE and 3 * prose >= self._characters(blocks):
            return False
        # A section's own header, or an accordion's, holds its title and no menu.
        return not (len(blocks) <= 2 and self._headings(blocks))

    def _is_banner(self, blocks: range, names: str, in_policy: bool) -> bool:
        if _CONSENT_TOOL.search(names):
            return True
        if not self._cookies(blocks) or self._titles(blocks) or not self.banner.isdisjoint(blocks):
            return False
        named, asks = _CONSENT.search(names), self._answers(blocks)
        # A short policy in a dialog, or above an "I agree" button, is most of its page.
        most = 2 * self._prose(blocks) > self._prose(range(len(self._blocks)))
        wording = sounds_like_a_banner(plain(" ".join(self._blocks[i].text for i in blocks)))
        if most and not wording:
            return False
        if _OVERLAY.search(names) or (named and _BAR.search(names)):
            return bool(asks or (named and (wording or not in_policy)))
        if named:
            return bool(asks and wording) if in_policy else bool(asks or wording)
        return bool(asks and wording and not in_policy and not self._headings(blocks))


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
    sentence = block.text.endswith((".", "?", ":")) and block.text.count(" ") > 2
    return label and not sentence and block.kind != "heading"
