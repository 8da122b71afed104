"""Whose policy an address leads to: the site's, its company's, or a stranger's."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from httpx2 import URL

if TYPE_CHECKING:
    from tldextract import TLDExtract

# Each company's domains, without their endings. The first stands for the company.
_COMPANIES = {
    name: names[0]
    for names in map(
        str.split,
        (
            "google youtube youtu gmail blogger android",
            "meta facebook fb instagram messenger threads",
            "x twitter",
            "microsoft bing live office outlook skype xbox",
            "apple icloud",
            "automattic wordpress",
            "intuit mailchimp",
        ),
    )
    for name in names
}
_DOMAIN_SELLERS = frozenset("godaddy sedo hugedomains afternic namecheap".split())
_CAPTCHA_MAKERS = frozenset("google recaptcha hcaptcha cloudflare friendlycaptcha".split())
# Other sites link to these companies' policies because they use their services.
_STRANGERS = _DOMAIN_SELLERS.union(
    _CAPTCHA_MAKERS,
    _COMPANIES.values(),
    "linkedin tiktok pinterest amazon stripe paypal klarna adyen squareup shopify wix squarespace "
    "hubspot disqus onetrust cookiebot cookiepedia allaboutcookies aboutcookies".split(),
)


class Ownership:
    """The site is the registered domains of `urls`, with all their subdomains."""

    def __init__(self, urls: Iterable[URL]) -> None:
        urls = list(urls)
        self._sites = {(registered_domain(url), url.port) for url in urls}
        self._companies = set(map(_company, urls))
        names = {name for url in urls for name in url.host.removeprefix("www.").split(".")[:-1]}
        self.brand = frozenset(
            word
            for name in names
            for word in (*name.split("-"), name.replace("-", ""))
            if not re.search(r"^(?:privacy|terms|cookies?|policy|data|use|user|of|and)$", word)
        )

    def owns(self, url: URL) -> bool:
        return (registered_domain(url), url.port) in self._sites

    def shares_a_company(self, url: URL) -> bool:
        """Whether this is the site's name under another ending, or a well-known sister site."""
        return _company(url) in self._companies

    def is_stranger(self, url: URL) -> bool:
        return _company(url) in _STRANGERS and not self.shares_a_company(url)

    def is_only_listed_at(self, url: URL) -> bool:
        """Whether this offers the domain for sale, or is the site's profile on a platform."""
        page_name = url.path.rstrip("/").rpartition("/")[2].lstrip("@").lower()
        is_listing = sells_domains(url) or page_name in self._companies
        return is_listing and self.is_stranger(url)


def sells_domains(url: URL) -> bool:
    return _company(url) in _DOMAIN_SELLERS


def makes_captchas(url: URL) -> bool:
    return _company(url) in _CAPTCHA_MAKERS


def registered_domain(url: URL) -> str:
    """Return "acme.co.uk" for app.acme.co.uk, and "acme.github.io" for itself."""
    host = url.host.rstrip(".")
    split = _public_suffixes()(host)
    if split.ipv4 or ":" in host:
        return host
    # By the list's own rule, an ending that it does not know is a public suffix of one label.
    return ".".join(host.split(".")[-2 - split.suffix.count(".") :])


def _company(url: URL) -> str:
    domain = registered_domain(url)
    name = domain.partition(".")[0]
    return domain if name.isdecimal() else _COMPANIES.get(name, name)


@cache
def _public_suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # With no addresses and no folder, it reads the list that it was packaged with.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
