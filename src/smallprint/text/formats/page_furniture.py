"""Tell a page's navigation, hidden forms and banners from its clauses. Doubtful text is kept.

A class name such as "share" or "sidebar" is not enough to drop an element, because policies
use those names too.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

from smallprint.text.formats.page_banners import Banners
from smallprint.text.formats.page_blocks import PageBlock, Region
from smallprint.text.formats.page_measures import Measures, covered, is_prose

_NAVIGATION = re.compile(
    r"\b(?:nav|navbar|navigation|menu|menubar|breadcrumbs?|sidebar|toc|masthead|header|aside"
    r"|banner|search|complementary|social|share|newsletter|noscript)\b"
)
_MAIN = re.compile(r"(?:main|article|\S+ main)\b")
_FOOTER = re.compile(r"\b(?:footer|contentinfo)\b")
_SECTION = re.compile(r"accordion|collaps|\btab ?pane")
_MENU_ROLES = ("navigation", "menu", "menubar")
_SCRIPT_NOTICE = re.compile(r"javascript", re.IGNORECASE)
_LONGEST_FOOTER, _SECTION_PROSE = 5_000, 300
_LONGEST_DESCRIPTION, _POLICY_SHARE = 120, 0.8


class Furniture:
    """`dropped` and `footer` hold indexes of blocks. A footer's clauses are not dropped."""

    def __init__(
        self, blocks: Sequence[PageBlock], regions: Sequence[Region], language: str
    ) -> None:
        self._blocks, self._page, self._language = blocks, Measures(blocks), language
        self.banner: set[int] = set()
        self.footer: set[int] = set()
        self.dropped: set[int] = set()
        self._sort(regions)

    def _sort(self, regions: Sequence[Region]) -> None:
        menus = covered(filter(self._is_menu, regions))
        footers = list(filter(self._is_footer, regions))
        navigation = list(filter(self._is_navigation, regions))
        forms = list(filter(self._is_hidden_form, regions))
        main = covered(r for r in regions if _MAIN.match(r.names))
        banners = Banners(self._page, regions, main, self._language)
        suspect = menus | covered(footers) | covered(navigation) | banners.find(policy=set())
        policy = main | self._policy(regions, suspect | covered(forms))
        self.footer = covered(
            r for r in footers if r.blocks.start not in (main if r.tag == "footer" else policy)
        )
        around = self.footer | covered(
            r for r in navigation if r.blocks.start not in policy or self._is_all_links(r.blocks)
        )
        self.banner = banners.find(policy)
        for region in regions:
            start = region.blocks.start
            if region.tag == "noscript" and _SCRIPT_NOTICE.search(self._blocks[start].text):
                self.dropped.add(start)
        self.dropped |= self.banner | menus | self._hidden_forms(forms, policy)
        listing = False
        for index, block in enumerate(self._blocks):
            if not block.text:
                self.dropped.add(index)
                continue
            listed = listing and block.kind in ("item", "row")
            if not listed and (not is_prose(block) if index in around else _is_only_a_link(block)):
                self.dropped.add(index)
            listing = listed or (index not in self.dropped and block.text.endswith(":"))

    def _policy(self, regions: Sequence[Region], suspect: set[int]) -> set[int]:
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

    def _hidden_forms(self, forms: list[Region], policy: set[int]) -> set[int]:
        """Within the policy this may be a collapsed section with a switch, so only labels go."""
        lines = covered(r for r in forms if len(r.blocks) == 1)
        labels = {
            index
            for index in covered(forms)
            if ((block := self._blocks[index]).kind == "text" or index in lines)
            and not (is_prose(block) or block.text.endswith((".", ":")))
        }
        return labels | covered(r for r in forms if r.tag == "form" or r.blocks.start not in policy)

    def _is_hidden_form(self, region: Region) -> bool:
        if not (region.hidden and region.has_fields) or _SECTION.search(region.names):
            return False
        small = self._page.prose(region.blocks) < _SECTION_PROSE
        return small and not self._page.holds_most(region.blocks, 0.5)

    def _is_menu(self, region: Region) -> bool:
        """Whether this is a menu.

        A menu may describe each link in a sentence, but an unclosed menu element that holds the
        whole policy is not one.
        """
        blocks = region.blocks
        declared = region.tag == "nav" or region.role in _MENU_ROLES
        if not declared or self._page.titles(blocks) or self._page.holds_most(blocks, 0.9):
            return False
        longest = _LONGEST_DESCRIPTION * self._page.paragraphs(blocks)
        return (
            self._page.links(blocks) >= self._page.paragraphs(blocks)
            and self._page.prose(blocks) <= longest
        )

    def _is_footer(self, region: Region) -> bool:
        blocks, names = region.blocks, region.names
        small = self._page.characters(blocks) <= _LONGEST_FOOTER and not self._page.titles(blocks)
        return small and _FOOTER.search(names) is not None

    def _is_navigation(self, region: Region) -> bool:
        blocks, names = region.blocks, region.names
        if not (self._page.linked(blocks) and (_NAVIGATION.search(names) or _FOOTER.search(names))):
            return False
        prose = self._page.prose(blocks)
        if prose >= _SECTION_PROSE and 3 * prose >= self._page.characters(blocks):
            return False
        # A section's own header, or an accordion's, holds its title and no menu.
        return not (len(blocks) <= 2 and self._page.headings(blocks))

    def _is_all_links(self, blocks: range) -> bool:
        return 3 * self._page.linked(blocks) > 2 * self._page.characters(blocks)


def _is_only_a_link(block: PageBlock) -> bool:
    own = len(block.text) - block.linked
    label = own <= 3 * len(block.controls) and block.linked < 60 * max(len(block.controls), 1)
    sentence = block.text.endswith((".", "?", ":")) and " " in block.text
    return label and not sentence and block.kind != "heading"
