"""Tell a cookie banner from a policy's own words about cookies. Doubtful text is kept.

The two can have the same wording and class names, so no single sign is enough. The signs are what
an element is called, whether it floats over the page, whether it asks for an answer, how it is
worded, and where it stands.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from smallprint.text import genre
from smallprint.text.formats.page_blocks import PageBlock, Region
from smallprint.text.formats.page_measures import Measures, is_prose
from smallprint.text.languages import phrases

# These name the tools' dialogs, and not the cookie policies and tables that the same tools embed.
_CONSENT_TOOL = re.compile(
    r"\b(?:onetrust (?:consent|banner|pc) sdk|optanon (?:alert box|popup) wrapper|cc window"
    r"|cybot cookiebot dialog|didomi (?:host|notice|popup container)|qc cmp2? (?:ui )?container"
    r"|truste consent (?:track|content)|usercentrics (?:root|cmp ui)|osano cm (?:window|dialog)"
    r"|cky (?:consent|modal)|cmplz cookiebanner|iubenda cs banner|cookie law info bar|cli modal"
    r"|moove gdpr cookie|hs eu cookie confirmation|shopify pc|(?:govuk|nhsuk) cookie banner"
    r"|cc banner|borlabs cookie box|cmpbox|cmpwrapper|sp message container|fc consent root"
    r"|tarteaucitron (?:root|alert big)|axeptio overlay|cookiescript injected"
    r"|cookiefirst root|coi (?:overlay|banner wrapper)|ccc (?:module|notify)"
    r"|ch2 (?:dialog|settings)|evidon banner|termly code snippet support|transcend consent manager"
    r"|lanyard root|ketch consent banner|ens notify banner|tealium gdpr(?:ec|cp) modal"
    r"|pandectes banner|cn notice text|(?:termsfeed|freeprivacypolicy) com (?:nb|pc dialog)"
    r"|eu cookie compliance banner|cookie choice info|sqs cookie banner"
    r"|fs cc (?:banner|prefs)|fides (?:banner|modal|overlay))\b"
)
_CONSENT = re.compile(
    r"cookie|consent|gdpr|\bcmp (?:banner|dialog|modal)|\b(?:privacy|ccpa|tracking) "
    r"(?:banner|bar|pop ?up|prompt|toast|notification|alert)\b"
)
_OVERLAY = re.compile(
    r"\b(?:(?:alert)?dialog|modal|pop ?up|popover|overlay|toast|snack ?bar|sticky bottom"
    r"|(?<!table )(?<!layout )fixed(?! width| layout| table))\b"
)
_BAR = re.compile(r"(?:banner|(?<!side)bar)\b")
_NOTICE = re.compile(
    r"^aside|notification|\b(?:alert|message|msg|prompt|warning|strip|hint|disclaimer|consent)\b"
    r"|cookies? ?(?:notice|law|box|wall|settings|preferences)"
)
_COOKIE_NOTICE = re.compile(r"cookies? ?(?:notice|notification|consent|message|alert|warning)")
_SITE_NOTICE = re.compile(r"\b(?:notice|notification|alert|message|banner)\b")
_EMBEDDED_POLICY = re.compile(r"cookies? (?:declaration|policy|statement|table|list)\b")
_TRACKING = phrases("banners.tracking", "{}")
_ANSWER = phrases("banners.answer", "{}")
_OPENS_SETTINGS = phrases("banners.settings", "{}")
_BARE_ANSWER = phrases("banners.bare_answer", "{}")
_BANNER_TITLE = phrases("banners.title", "{}")
_USES_COOKIES = phrases("banners.uses_cookies", "{}")
_POINTS_TO_A_POLICY = phrases("banners.policy_link", "{}")
_LONGEST_BANNER, _LONGEST_BRIEF_BANNER, _LONGEST_SETTINGS = 2_000, 700, 20_000
_LONGEST_LABEL = 50


class _Signs(NamedTuple):
    named: bool  # Its id or classes speak of cookies or consent.
    floats: bool  # It is a dialog, or a bar that is fixed to the window.
    asks: int  # How many of its buttons give an answer.
    apart: bool  # The page has a main element, and it is outside that.
    headed: bool  # It has a heading, other than one that banners have.


class Banners:
    """`main` has the blocks of the page's main element or articles."""

    def __init__(
        self, page: Measures, regions: Sequence[Region], main: set[int], language: str
    ) -> None:
        self._language = language
        self._page, self._blocks, self._regions = page, page.blocks, regions
        self._cookies = page.total(lambda block: genre.mentions_cookies(block.text, language))
        self._tracking = page.total(
            lambda block: bool(_TRACKING[language].search(genre.plain(block.text)))
        )
        self._answers = page.total(lambda block: _count_answers(block, language))
        self._policy_titles = page.total(lambda block: _is_the_policys_title(block, language))
        # An article that is only a teaser does not say where the policy is.
        self._main = main if sum(is_prose(self._blocks[i]) for i in main) > 1 else set()
        self._in_a_section = self._find_sections()

    def find(self, policy: set[int]) -> set[int]:
        """Return the banners' blocks. `policy` has the blocks that seem to be the policy's."""
        found: set[int] = set()
        for region in self._regions:
            if self._is_a_tools_dialog(region) or (
                self._is_banner(region, in_policy=region.blocks.start in policy)
                and (self._looks_the_part(region) or not self._adds_text(region.blocks, found))
            ):
                found.update(region.blocks)
        return found

    def _is_a_tools_dialog(self, region: Region) -> bool:
        if region.tag in ("html", "body", "main") or not _CONSENT_TOOL.search(region.names):
            return False
        # Tools also put their names on the page's wrapper, to say that the dialog is open.
        titles = self._policy_titles(region.blocks)
        has_the_title = 0 < titles == self._policy_titles(range(len(self._blocks)))
        return not (has_the_title and self._page.holds_most(region.blocks, 0.5))

    def _looks_the_part(self, region: Region) -> bool:
        if _CONSENT.search(region.names):
            return bool(_BAR.search(region.names) or _NOTICE.search(region.names))
        return bool(_OVERLAY.search(region.names)) or self._has_a_banners_title(region.blocks)

    def _adds_text(self, blocks: range, found: set[int]) -> bool:
        """An element does not become a banner just because it contains one."""
        rest = (self._blocks[index] for index in blocks if index not in found)
        return not found.isdisjoint(blocks) and not all(
            _is_only_answers(block, self._language) for block in rest
        )

    def _is_banner(self, region: Region, *, in_policy: bool) -> bool:
        blocks = region.blocks
        size = self._page.characters(blocks)
        if size > _LONGEST_SETTINGS or not (self._cookies(blocks) or self._tracking(blocks)):
            return False
        signs = self._signs(region)
        named, asks = signs.named, signs.asks
        if not (named or asks or signs.floats or signs.apart):
            return False
        if not (self._cookies(blocks) or named + signs.floats + asks > 1):
            return False
        if size > _LONGEST_BANNER:
            return self._is_a_settings_panel(region, signs)
        words = genre.plain(" ".join(self._blocks[index].text for index in blocks))
        if self._may_be_the_policy(blocks, signs):
            return not self._page.titles(blocks) and genre.is_only_a_banner(words, self._language)
        wording = genre.sounds_like_a_banner(words, self._language)
        brief = (
            size <= _LONGEST_BRIEF_BANNER
            and _USES_COOKIES[self._language].search(words) is not None
        )
        title = self._title(blocks)
        if genre.is_a_policy_title(title, self._language) and not (named and asks):
            stands_out = signs.floats or signs.apart
            return bool(
                genre.mentions_cookies(title, self._language) and brief and asks and stands_out
            )
        if size <= _LONGEST_BRIEF_BANNER and self._is_a_loose_notice(region, signs, brief=brief):
            return True
        if signs.floats:
            worded = (brief or wording) and not signs.headed
            is_stray = (worded and self._leads_on(blocks)) if in_policy else (named or worded)
            return bool(asks or (named and wording) or is_stray)
        if self._page.titles(blocks) and not (signs.apart and asks):
            return False
        if in_policy:
            unasked_for = wording if named else brief and self._interrupts(blocks, asks)
            return bool(asks and unasked_for and not signs.headed)
        if asks:
            worded = (wording or brief) and not signs.headed
            return named or asks > 1 or worded or (brief and signs.apart)
        if named and _NOTICE.search(region.names):
            return wording or signs.apart
        if signs.headed or self._follows_a_heading(blocks):
            return False
        if _EMBEDDED_POLICY.search(region.names):
            return False
        stray = signs.apart and brief and blocks.start not in self._in_a_section
        return (named and wording) or (stray and (named or wording or self._leads_on(blocks)))

    def _signs(self, region: Region) -> _Signs:
        blocks, named = region.blocks, _CONSENT.search(region.names) is not None
        outside = bool(self._main) and self._main.isdisjoint((blocks.start, blocks[-1]))
        floats = _OVERLAY.search(region.names) or (named and _BAR.search(region.names))
        return _Signs(
            named=named,
            floats=bool(floats) or (region.hidden and self._has_a_banners_title(blocks)),
            asks=self._answers(blocks),
            apart=outside and not self._policy_titles(blocks),
            headed=bool(self._page.headings(blocks)) and not self._has_a_banners_title(blocks),
        )

    def _is_a_loose_notice(self, region: Region, signs: _Signs, *, brief: bool) -> bool:
        """Whether a few words on cookies stand before or after the policy, and in no section."""
        page, blocks = self._page, region.blocks
        before, after = range(blocks.start), range(blocks.stop, len(self._blocks))
        if page.titles(blocks) or self._follows_a_heading(blocks):
            return False
        if _COOKIE_NOTICE.search(region.names) and (signs.asks or not signs.headed):
            is_last = not page.paragraphs(after) and not self._cookies(before[-1:])
            if is_last or not (page.paragraphs(before) or page.headings(before)):
                return True
        if not (signs.apart and brief) or blocks.start in self._in_a_section:
            return False
        if not signs.headed:
            return bool(_SITE_NOTICE.search(region.names)) or self._offers_settings(blocks)
        return signs.named and region.tag != "section" and self._offers_settings(blocks)

    def _offers_settings(self, blocks: range) -> bool:
        last = self._blocks[blocks[-1]]
        labels = map(_label, last.controls)
        return not is_prose(last) and any(map(_OPENS_SETTINGS[self._language].fullmatch, labels))

    def _is_a_settings_panel(self, region: Region, signs: _Signs) -> bool:
        """Whether this is the long dialog that describes each kind of cookie beside a switch."""
        return (
            (signs.floats or (signs.named and region.hidden))
            and signs.asks >= (1 if signs.named else 2)
            and not genre.is_a_policy_title(self._title(region.blocks), self._language)
            and not self._may_be_the_policy(region.blocks, signs)
        )

    def _may_be_the_policy(self, blocks: range, signs: _Signs) -> bool:
        """A short policy in a dialog, or above an "I agree" button, can look like a banner.

        It differs in making up most of its page, unless it floats over another, titled policy.
        """
        page, sides = self._page, (range(blocks.start), range(blocks.stop, len(self._blocks)))
        has_another = any(self._policy_titles(side) and page.paragraphs(side) > 1 for side in sides)
        covers_it = has_another and signs.floats and signs.named and not self._policy_titles(blocks)
        return page.holds_most(blocks, 0.5) and not covers_it

    def _follows_a_heading(self, blocks: range) -> bool:
        return blocks.start > 0 and self._blocks[blocks.start - 1].kind == "heading"

    def _has_a_banners_title(self, blocks: range) -> bool:
        title = self._title(blocks)
        return (
            len(title) <= _LONGEST_LABEL
            and _BANNER_TITLE[self._language].match(genre.plain(title)) is not None
        )

    def _title(self, blocks: range) -> str:
        """Return the first words, past any button that closes the element."""
        opening = (self._blocks[index] for index in blocks[:3])
        return next((block.text for block in opening if len(block.text) > block.linked + 1), "")

    def _interrupts(self, blocks: range, asks: int) -> bool:
        """Whether a request within the policy's element is no part of the text around it."""
        if self._follows_a_heading(blocks):
            return False
        before, after = range(blocks.start), range(blocks.stop, len(self._blocks))
        return asks > 1 or not (self._page.paragraphs(before) and self._page.paragraphs(after))

    def _leads_on(self, blocks: range) -> bool:
        """Whether the text links to the real policy, or a button follows it."""
        labels = (label for index in blocks for label in self._blocks[index].controls)
        following = self._blocks[blocks.stop : blocks.stop + 1]
        return any(
            _POINTS_TO_A_POLICY[self._language].search(label.lower()) for label in labels
        ) or any(_is_only_answers(block, self._language) for block in following)

    def _find_sections(self) -> set[int]:
        """Return the blocks outside the main element that follow on from a heading."""
        found, is_open = set(), False
        for index, block in enumerate(self._blocks):
            if index in self._main or (
                block.kind == "text" and not is_prose(block) and block.linked
            ):
                is_open = False
            elif block.kind == "heading":
                is_open = not self._has_a_banners_title(range(index, index + 1))
            elif is_open:
                found.add(index)
        return found


def _count_answers(block: PageBlock, language: str) -> int:
    labels = {_label(text) for text in (*block.controls, *block.buttons)}
    answers = sum(_ANSWER[language].fullmatch(label) is not None for label in labels)
    # A script can make a button of any element.
    return answers or (
        block.kind == "text" and bool(_BARE_ANSWER[language].fullmatch(_label(block.text)))
    )


def _is_only_answers(block: PageBlock, language: str) -> bool:
    return bool(_count_answers(block, language)) and not is_prose(block)


def _label(text: str) -> str:
    return " ".join(genre.plain(text[:_LONGEST_LABEL]).split()).strip(" !.›»→✓✔👍🍪")


def _is_the_policys_title(block: PageBlock, language: str) -> bool:
    return (
        block.prefix == "# "
        and genre.names_a_policy(block.text, language)
        and not _BANNER_TITLE[language].match(genre.plain(block.text))
    )
