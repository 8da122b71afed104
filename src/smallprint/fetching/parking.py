"""Recognise a parked domain by its home page, which often links to the parking firm's policy."""

import re

from httpx2 import URL

from smallprint.fetching.ownership import sells_domains
from smallprint.text.content import Content, RefusedError
from smallprint.text.decoding import decode
from smallprint.text.formats.page_tree import parse_page

# A longer page is a real site that speaks of domains.
_LONGEST_TEXT, _LONGEST_PAGE, _MOST_LINKS = 2_500, 300_000, 100
_THIS_DOMAIN = r"(?:(?:this|the) (?:premium )?domain(?: name)?|<host>)"
_NOTICE = re.compile(
    "|".join(
        [
            rf"{_THIS_DOMAIN} (?:<host> )?(?:is|may be|might be|could be|has been) "
            r"(?:\w+ )?(?:for sale|parked|available for (?:sale|purchase))",
            r"this domain(?: name)? (?:has expired|(?:was|has been) (?:just|recently) registered)",
            r"(?:buy|purchase|bid on|offer (?:on|for)) this domain",
            r"(?:web ?page|site) is parked|parked free|^\W*(?:domain for sale|parked domain)\b",
            r"(?:diese domain|<host>) (?:steht zum verkauf|ist zu verkaufen)|diese domain kaufen",
            r"ce (?:nom de )?domaine est (?:à vendre|en vente)",
            r"este dom[ií]nio est[áa] (?:a la|en|à) ven[td]a",
            r"questo dominio è in vendita|(?:dit domein|deze domeinnaam) is te koop",
            r"domena jest na sprzedaż",
        ]
    )
)
_PARKING_SCRIPT = re.compile(
    r"sedoparking\.com|parkingcrew\.net|bodis\.com|/parking-lander/|window\.park\s?="
    r"|location\.href\s?=\s?.?/lander\b"
)


def is_parked(start: URL, home: Content) -> bool:
    """`home` is where `start` leads, after any redirects."""
    final = URL(home.url or start)
    if sells_domains(final):
        return not sells_domains(start)
    if len(home.data) > _LONGEST_PAGE or home.data.count(b"</a>") > _MOST_LINKS:
        return False
    try:
        html = decode(home)
        tree = parse_page(html)
    except RefusedError:
        return False
    tree.strip_tags(["script", "style"])
    words = " ".join(tree.text(separator=" ").lower().split())
    if len(words) > _LONGEST_TEXT:
        return False
    words = words.replace(start.host.removeprefix("www."), "<host>")
    return bool(_NOTICE.search(words) or _PARKING_SCRIPT.search(html))
