"""Whose policy an address leads to: the site's, perhaps its parent's, or a stranger's."""

import re
from collections.abc import Iterable

from httpx2 import URL

# These services' policies appear in other sites' footers, or dead domains redirect to them.
_STRANGERS = re.compile(
    r"(?:^|\.)(?:google|youtube|facebook|meta|instagram|twitter|x|linkedin|tiktok|pinterest|apple"
    r"|microsoft|amazon|stripe|paypal|klarna|adyen|squareup|hcaptcha|cloudflare|shopify|wix"
    r"|squarespace|wordpress|automattic|mailchimp|intuit|hubspot|disqus|onetrust|cookiebot"
    r"|cookiepedia|allaboutcookies|aboutcookies|godaddy|sedo|hugedomains|afternic|namecheap)"
    r"\.(?:com?\.)?[a-z]+$"
)


class Ownership:
    """The site is the hosts of `urls` and their subdomains, with or without "www"."""

    def __init__(self, urls: Iterable[URL]) -> None:
        self._sites = {(url.host.removeprefix("www."), url.port) for url in urls}
        names = {name for host, _ in self._sites for name in host.split(".")[:-1]}
        self.brand = frozenset(
            word
            for name in names
            for word in (*name.split("-"), name.replace("-", ""))
            if not re.search(r"^(?:privacy|terms|cookies?|policy|data|use|user|of|and)$", word)
        )

    def owns(self, url: URL) -> bool:
        return any(
            url.port == port and f".{url.host}".endswith(f".{host}") for host, port in self._sites
        )

    def is_stranger(self, url: URL) -> bool:
        match = _STRANGERS.search(url.host)
        if match is None or self.owns(url):
            return False
        # It is no stranger if it is the same company under another ending, or this subdomain's
        # parent.
        return not any(
            (own := _STRANGERS.search(host)) and _company(own[0]) == _company(match[0])
            for host, _ in self._sites
        )


def _company(domain: str) -> str:
    return domain.lstrip(".").partition(".")[0]
