"""Try a site's candidate pages, and keep the one that works for each kind of policy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from httpx2 import URL

from smallprint.fetching.crawler import Crawler
from smallprint.fetching.following import follow
from smallprint.fetching.links import Link
from smallprint.fetching.ownership import Ownership
from smallprint.fetching.policy_kinds import KINDS, Kind, calls_itself, is_something_else
from smallprint.fetching.urls import shown
from smallprint.report import Document
from smallprint.text.content import Content, RefusedError
from smallprint.text.languages import ENGLISH

_MAX_TRIES_PER_KIND = 4


@dataclass(frozen=True, slots=True)
class Policy:
    """`content` is None when the page could not be fetched."""

    kind: Kind
    document: Document
    content: Content | None


class Search:
    """`missed` has policies that the site links to but that could not be read.

    `language` is that of the home page. On an English site, a policy in another language is taken
    only if no English one is found.
    """

    def __init__(
        self, crawler: Crawler, site: Ownership, read: Callable[[Content], Document], language: str
    ):
        self.language = language
        self.found: dict[Kind, Policy] = {}
        self.missed: dict[Kind, Policy] = {}
        self._misleading: dict[Kind, Policy] = {}
        self._translations: dict[Kind, Policy] = {}
        self._crawler = crawler
        self._site = site
        self._read = read
        self._pages: dict[URL, tuple[Document, Content | None]] = {}
        self._policies: dict[URL, tuple[Document, Content | None]] = {}

    def open(self, url: URL) -> tuple[Document, Content | None]:
        if url not in self._pages:
            content = None
            try:
                content = self._crawler.fetch(url)
                document = self._read(content)
            except RefusedError as refusal:
                document = Document(
                    source=shown(url),
                    url=shown(url),
                    status=refusal.status,
                    message=refusal.message,
                )
            self._pages[url] = document, content
        return self._pages[url]

    def _open_policy(self, url: URL) -> tuple[Document, Content | None]:
        """Like `open`, but go on to the frame, file or chapters that hold the page's policy.

        The source stays the page, because a later edition may be in another file.
        """
        if url not in self._policies:
            document, content = self.open(url)
            try:
                may_point = document.status == "not_a_policy"
                if content and may_point and (whole := follow(content, self._crawler)):
                    document, content = replace(self._read(whole), source=document.source), whole
            except RefusedError as refusal:
                document = replace(document, status=refusal.status, message=refusal.message)
            self._policies[url] = document, content
        return self._policies[url]

    def try_links(self, links: Iterable[Link]) -> None:
        tried: dict[Kind, set[URL]] = {kind: set() for kind in KINDS}
        for link in links:
            for kind in KINDS:
                if kind in link.kinds and len(tried[kind]) < _MAX_TRIES_PER_KIND:
                    tried[kind].add(link.url)
                    self.try_link(kind, link)

    def try_link(self, kind: Kind, link: Link) -> None:
        if kind in self.found:
            return
        page = self.open(link.url)[1]
        if page and self._ends_with_another_company(kind, link, URL(page.url or link.url)):
            return
        document, content = self._open_policy(link.url)
        vouched_for = link.plain and (link.full or link.in_footer)
        if document.status == "ok":
            text, language = document.text or "", document.language or ENGLISH
            if not is_something_else(text) and (
                vouched_for or calls_itself(kind, text, self._site.brand, language)
            ):
                is_translated = self.language == ENGLISH != language
                kept = self._translations if is_translated else self.found
                kept.setdefault(kind, Policy(kind, document, content))
        elif link.plain and document.status != "not_a_policy":
            self.missed.setdefault(kind, Policy(kind, document, content))
        elif vouched_for and kind != "cookies":  # "Cookies" often leads to a page of settings.
            self._misleading.setdefault(kind, Policy(kind, document, content))

    def policies(self) -> list[Policy]:
        """Return the policies in the order of KINDS, listing each text or failed page only once."""
        unique: dict[str, Policy] = {}
        # A dead link to the terms must be reported, or the remaining policies would look complete.
        best = self._misleading | self.missed | self._translations | self.found
        for policy in filter(None, map(best.get, KINDS)):
            document = policy.document
            text = document.text if document.status == "ok" else None
            unique.setdefault(" ".join((text or document.source).split()), policy)
        return list(unique.values())

    def lacks(self, kinds: frozenset[Kind]) -> frozenset[Kind]:
        """Return those of the kinds for which the site has no policy, not even a refused one."""
        return kinds.difference(self.found, self.missed, self._translations)

    def refusals(self) -> list[Document]:
        return [document for document, _ in self._pages.values() if document.status != "ok"]

    def _ends_with_another_company(self, kind: Kind, link: Link, final: URL) -> bool:
        if self._site.owns(final):
            return False
        # A footer's "Cookies" often leads to a stranger's page that explains what cookies are.
        is_trusted = link.plain and link.in_footer and kind != "cookies"
        return link.credited or (self._site.is_stranger(final) and not is_trusted)
