"""The page and the API find the same services, in the same order, on both databases."""

import html
import re

from django.contrib.auth.models import User
from hypothesis import given
from hypothesis import strategies as st
from sample_corpus import service

from smallprint.store.models import Service
from smallprint.store.review.sites import site_of, sites_in

DOMAINS = {
    "#Hashleaf": "hashleaf.example",
    " Émile’s Café": "emile.example",
    "eTunes": "nottunefathom.example",
    "El Faró": "https://www.ElFaro.example/",
    "Łąka-Straße": "łąka.example",
    "Tunefathom": "tunefathom.example, tune.test",
    "Tunefathom Artists": "artists.tunefathom.example",
    "Tunefathom Live": "tunefathom.example/live",
    "ΟΔΌΣ": "odos.example",
    "Отзыва́лка": "otzyv.example",
}
FOUND = {
    "": ["El Faró", " Émile’s Café", "eTunes", "#Hashleaf", *list(DOMAINS)[4:]],
    "open.tunefathom.example": ["Tunefathom"],
    "HTTPS://me@Open.Tunefathom.example.:443/track/1?from=a,b": ["Tunefathom"],
    "eu.artists.tunefathom.example": ["Tunefathom Artists", "Tunefathom"],
    "tunefathom.example/live/1": ["Tunefathom Live", "Tunefathom", "eTunes", "Tunefathom Artists"],
    "tunefathom": ["Tunefathom", "eTunes", "Tunefathom Artists", "Tunefathom Live"],
    "www.tune.test": ["Tunefathom"],
    "elfaro.example": ["El Faró"],
    "el  FARO": ["El Faró"],
    "ｅｌ faro\u0301": ["El Faró"],
    "emile's cafe": [" Émile’s Café"],
    "laka strasse": ["Łąka-Straße"],
    "łąka.example".encode("idna").decode(): ["Łąka-Straße"],
    "οδος": ["ΟΔΌΣ"],
    "отзывалка": ["Отзыва́лка"],
    "%": [],
    "-": [],
    "http://[": [],
}


def test_search_and_order(store, load, visitor):
    load(services=[service(n, name=k, url=v) for n, (k, v) in enumerate(DOMAINS.items(), 1)])

    def names(query):
        page = visitor.get("/services/", {"q": query}).text
        listed = map(html.unescape, re.findall(r'href="/services/\d+/">([^<]+)', page))
        answer = visitor.get("/api/v1/services", {"query": query}).json()
        found = [each["name"] for each in answer["services"]]
        assert [name.strip() for name in found] == [name.strip() for name in listed]
        assert answer["total"] == len(found)
        return found

    assert {query: names(query) for query in FOUND} == FOUND
    Service.objects.filter(name="ΟΔΌΣ").update(name="Zénith", rank=7)
    assert names("zenith") == names("")[:1] == ["Zénith"]


@given(st.text("aW.w/:@*, ßй-[]%\xad。") | st.text())
def test_whatever_is_stored_gives_hosts_that_a_browser_could_report(url):
    for site in sites_in(url):
        assert re.fullmatch(r"[a-z0-9_-]+(\.[a-z0-9_-]+)+", site.host)
        assert site_of(f"https://www.{site.host}/").host == site.host


def test_only_curators_are_told_of_commands(sqlite_store, visitor):
    def told():
        return [
            "<code>smallprint" in visitor.get(path).text for path in ("/services/", "/changes/")
        ]

    assert told() == [False, False]
    visitor.force_login(User.objects.create(username="curator"))
    assert told() == [True, True]
