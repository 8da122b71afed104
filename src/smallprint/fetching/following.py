"""Fetch a policy from where its page keeps it: in a frame, in a file, or in chapters."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from httpx2 import URL

from smallprint.fetching.crawler import Crawler
from smallprint.fetching.ownership import Ownership
from smallprint.fetching.policy_kinds import read_label
from smallprint.fetching.urls import parse_url, shown
from smallprint.text import genre, limits, parts
from smallprint.text.content import Content, RefusedError
from smallprint.text.languages import Words, known_languages
from smallprint.text.reading import find_signpost, read_content
from smallprint.text.screening import screen
from smallprint.text.signposts import Lead, SignpostError

MAX_DEPTH = 2
MAX_BYTES = 20_000_000
_OUTDATED = Words("<signposts.outdated>", with_english=True)
_PREFERRED = re.compile(r"current|latest|english|(?<![a-z])en(?![a-z])", re.IGNORECASE)


def follow(page: Content, crawler: Crawler) -> Content | None:
    """Return the policy that the page points to, or None if it points to no one policy.

    Raises RefusedError if any part cannot be read, since the rest would pass for the whole.
    """
    signpost = find_signpost(page)
    found = list(_Trail(page, crawler).parts(page, signpost, 1)) if signpost else []
    # Some servers answer every address with the same page.
    found = list({part.data: part for part in found if part.data != page.data}.values())
    if not any(part.url for part in found):
        return None
    if len(found) == 1:
        return found[0]
    return replace(page, data=parts.pack(found), media_type=None, charset=None)


class _Trail:
    def __init__(self, page: Content, crawler: Crawler) -> None:
        self._crawler = crawler
        self._seen = {URL(page.url or "").copy_with(fragment=None)}
        self._bytes = 0

    def parts(self, page: Content, signpost: SignpostError, depth: int) -> Iterator[Content]:
        targets = _targets(page, signpost)
        urls = [url for url in targets if url not in self._seen]
        self._seen.update(urls)
        limits.enforce(len(self._seen) - 1, limits.MAX_PARTS, "chapters, frames and files")
        if not urls:
            # A short chapter that lists the other chapters looks like an index itself.
            if depth > 1 and not (targets and signpost.way == "chapters"):
                raise _missing(page.url, signpost)
            yield page
            return
        if depth > MAX_DEPTH:
            raise _missing(page.url, signpost)
        if signpost.clauses and signpost.way != "file":
            yield Content(data=signpost.clauses.encode(), name="introduction.md")
        for url in urls:
            part, further = self._fetch(url)
            yield from self.parts(part, further, depth + 1) if further else [part]

    def _fetch(self, url: URL) -> tuple[Content, SignpostError | None]:
        try:
            part = self._crawler.fetch(url)
            self._bytes += len(part.data)
            limits.enforce(self._bytes, MAX_BYTES, "bytes in all of a policy's parts")
            document = screen(read_content(part, ""), known_languages()).document
            # One chapter, such as an address, need not read like a policy. The whole must.
            is_odd = document.status == "unsupported_language"
            if is_odd or document.message in (None, genre.OTHER_PROSE):
                return part, None
            if signpost := find_signpost(part):
                return part, signpost
            raise RefusedError(document.status, document.message or "")
        except RefusedError as refusal:
            raise _missing(shown(url), refusal) from None


def _missing(url: str | None, refusal: RefusedError) -> RefusedError:
    return RefusedError(
        refusal.status,
        f"The page keeps its policy, or a part of it, at {url}, which could not be read. "
        f"{refusal.message}",
    )


def _targets(page: Content, signpost: SignpostError) -> list[URL]:
    here = URL(page.url or "")
    site, language = Ownership([here]), signpost.language
    leads = [lead for lead in signpost.leads if not _OUTDATED[language].search(lead.label)]
    kinds = read_label(signpost.title, site.brand, language).kinds

    def names_this_policy(lead: Lead) -> bool:
        return bool(kinds & read_label(lead.label, site.brand, language).kinds)

    def urls(chosen: list[Lead]) -> list[URL]:
        return list(
            dict.fromkeys(filter(None, (_address(lead, signpost, here) for lead in chosen)))
        )

    if signpost.way == "frame":
        return urls(leads)
    if signpost.way == "file":
        leads = _narrowed(leads, names_this_policy)
        files = urls(_narrowed(leads, lambda lead: bool(_PREFERRED.search(" ".join(lead)))))
        return files if len(files) == 1 else []
    titles = [lead for lead in leads if genre.is_a_policy_title(lead.label, language)]
    whole = [url for url in urls([*filter(names_this_policy, titles)]) if url != here]
    if whole or len(titles) == len(leads):
        # This is a list of separate documents, and at most one is the policy that was asked for.
        return whole if len(whole) == 1 and site.owns(whole[0]) else []
    return [url for url in urls(leads) if site.owns(url)]


def _narrowed(leads: list[Lead], is_better: Callable[[Lead], bool]) -> list[Lead]:
    return list(filter(is_better, leads)) or leads


def _address(lead: Lead, signpost: SignpostError, here: URL) -> URL | None:
    with suppress(RefusedError):
        url = parse_url(lead.href, parse_url(signpost.base, here))
        # A viewer for PDFs needs scripts, but its address names the file.
        for name in ("file", "url"):
            if (inner := url.params.get(name, "")).lower().endswith(".pdf") and "view" in url.path:
                return parse_url(inner, url)
        return url if url.fragment.startswith(("/", "!")) else url.copy_with(fragment=None)
    return None
