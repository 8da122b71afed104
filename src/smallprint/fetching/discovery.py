"""Find a site's terms, privacy policy and cookie policy."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from httpx2 import URL

from smallprint.fetching.crawler import Crawler
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.links import Link, find_links, language_of, parsed
from smallprint.fetching.ownership import Ownership
from smallprint.fetching.policy_kinds import KINDS, Kind
from smallprint.fetching.refusals import NoConnectionError, RateLimitedError
from smallprint.fetching.search import Policy, Search
from smallprint.fetching.urls import parse_url
from smallprint.report import Document
from smallprint.text.content import Content, RefusedError
from smallprint.text.languages import ENGLISH, word_list

__all__ = ["Policy", "discover", "open_home", "search_site"]

_MAX_HUBS = 3
_TAKES_WWW = re.compile(r"(?!www\.).+\.[^\W\d][\w-]*(?::\d+)?", re.IGNORECASE)


def discover(domain: str, fetcher: Fetcher, read: Callable[[Content], Document]) -> list[Policy]:
    """Return at most one policy of each kind. Raises RefusedError if there is none to report."""
    return search_site(domain, Crawler(fetcher), read)


def search_site(domain: str, crawler: Crawler, read: Callable[[Content], Document]) -> list[Policy]:
    start, home = open_home(domain, crawler)
    final = URL(home.url or start) if isinstance(home, Content) else start
    if Ownership([start]).is_only_listed_at(final):
        raise RefusedError(
            "not_a_policy",
            f"{domain} leads to {final.host}, whose policies are another company's. "
            "If they are the ones you want, give that domain.",
        )
    site = Ownership([start, final])
    language, links = _language_and_links(home, site)
    search = Search(crawler, site, read, language)

    own = [link for link in links if site.owns(link.url)]
    search.try_links(link for link in own if link.plain)
    _try_hubs(search, own, site)
    search.try_links(own)
    for kind, path in _usual_paths(language):
        search.try_link(kind, Link(final.join(path), frozenset([kind])))
    if not search.found:
        _try_hubs(search, [Link(final.join("/legal"), frozenset(), to_hub=True)], site)
    adopted = [link for link in links if _is_adopted(link, site)]
    search.try_links(
        replace(link, kinds=search.lacks(link.kinds))
        for link in sorted(adopted, key=lambda link: site.is_stranger(link.url))
    )
    if policies := search.policies():
        return policies
    raise _nothing_found(domain, home, links, search, start)


def open_home(domain: str, crawler: Crawler) -> tuple[URL, Content | RefusedError]:
    """Open the home page, trying "www" if that fails.

    Many sites have an address, a server or a certificate only under that name.
    """
    url, home = _open_host(domain, crawler)
    if _is_down(home) and _TAKES_WWW.fullmatch(domain):
        www_url, www_home = _open_host(f"www.{domain}", crawler)
        if not _is_down(www_home):
            return www_url, www_home
    if isinstance(home, NoConnectionError):
        raise home
    return url, home


def _open_host(host: str, crawler: Crawler) -> tuple[URL, Content | RefusedError]:
    failures: list[tuple[URL, RefusedError]] = []
    for scheme in ("https", "http"):
        url = parse_url(f"{scheme}://{host}/")
        try:
            return url, crawler.fetch(url)
        except NoConnectionError as failure:
            failures.append((url, failure))
        except RefusedError as refusal:
            return url, refusal
    return failures[0]


def _language_and_links(home: Content | RefusedError, site: Ownership) -> tuple[str, list[Link]]:
    """The page's tree is large, so it is not kept while the site is searched."""
    page = parsed(home)
    language = language_of(page)
    return language, find_links(page, site.brand, language)


def _is_down(home: Content | RefusedError) -> bool:
    return not isinstance(home, Content | RateLimitedError) and home.status == "unreachable"


def _usual_paths(language: str) -> Iterator[tuple[Kind, str]]:
    """Yield each kind's likeliest path first, in case the budget of requests runs out."""
    languages = dict.fromkeys((language, ENGLISH))
    by_kind = [
        [path for code in languages for path in word_list(code, f"discovery.{kind}_paths")]
        for kind in KINDS
    ]
    for paths in zip_longest(*by_kind):
        yield from ((kind, path) for kind, path in zip(KINDS, paths, strict=True) if path)


def _try_hubs(search: Search, links: list[Link], site: Ownership) -> None:
    """Look one level down: on a "Legal" page, or a "Privacy" page that was not the policy."""
    hubs = dict.fromkeys(
        link.url
        for link in links
        if link.to_hub or (link.plain and link.kinds.difference(search.found))
    )
    for url in islice(hubs, _MAX_HUBS):
        if len(search.found) == len(KINDS):
            return
        document, content = search.open(url)
        if content is None or not site.owns(URL(content.url or url)):
            continue
        listed = find_links(parsed(content), site.brand, search.language)
        search.try_links(link for link in listed if site.owns(link.url))
        if document.status == "ok":
            search.try_links([Link(url, frozenset(KINDS))])


def _is_adopted(link: Link, site: Ownership) -> bool:
    """Whether the page presents a policy on another domain as the site's own."""
    if not link.plain or link.credited or site.owns(link.url):
        return False
    return link.in_footer or site.shares_a_company(link.url)


def _nothing_found(
    domain: str, home: Content | RefusedError, links: list[Link], search: Search, start: URL
) -> RefusedError:
    if isinstance(home, RefusedError) and home.status != "not_a_policy":
        return home
    page = search.open(start)[0]
    # The home page is not a policy, but it can reveal a bot wall, a need for JavaScript or another
    # language.
    for status in ("blocked", "needs_javascript", "unsupported_language", "unreachable"):
        for document in search.refusals():
            if document.status == status and not (links and document is page):
                return RefusedError(
                    document.status, f"No policy was found on {domain}. {document.message}"
                )
    return RefusedError(
        "not_a_policy",
        f"No terms, privacy or cookie policy was found in the links or at the usual paths of "
        f"{domain}. Find them in a browser and give their URLs.",
    )
