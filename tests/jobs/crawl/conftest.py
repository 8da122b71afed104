import threading
import time
from collections import defaultdict
from functools import partial
from itertools import pairwise
from urllib.parse import urlsplit

import pytest
from sample_corpus import TERMS

from smallprint.fetching import politeness
from smallprint.jobs.crawl import page_reader
from smallprint.jobs.crawl.running import Crawl, survey_here
from smallprint.jobs.crawl.site_list import Listed
from smallprint.jobs.crawl.survey import Options
from smallprint.store.models import CrawledSite

TITLES = {"terms": "Terms of Service", "privacy": "Privacy Policy"}


class Web:
    """Invented sites behind a proxy. `spans` has when each host's requests began and ended."""

    def __init__(self, proxy):
        self.pages, self.latency = {}, 0
        self.asked, self.spans = [], defaultdict(list)
        self.gate = threading.Event()
        self.gate.set()
        proxy.fallback = self._answer
        proxy.socket.listen(128)

    def page(self, address, body="", status=200, headers=None):
        self.pages[address] = lambda request: request.reply(body, status, headers)

    def redirect(self, address, target):
        self.page(address, status=301, headers={"Location": f"http://{target}"})

    def policy(self, address, kind):
        self.page(address, f"<h1>{TITLES[kind]}</h1>" + TERMS.replace("\n\n", "<p>"))

    def home(self, host, words="Garden chairs, in oak and ash.", **addresses):
        links = (f'<a href="http://{to}">{TITLES[kind]}</a>' for kind, to in addresses.items())
        self.page(f"{host}/", f"<h1>{host}</h1><p>{words}</p><footer>{' '.join(links)}</footer>")

    def site(self, host, **elsewhere):
        addresses = {kind: f"{host}/{kind}" for kind in TITLES} | elsewhere
        self.home(host, **addresses)
        for kind, address in addresses.items():
            self.policy(address.partition("#")[0], kind)

    def pauses(self, host):
        """Each is negative if two requests overlapped."""
        spans = sorted(self.spans[host])
        return [later[0] - earlier[1] for earlier, later in pairwise(spans)]

    def _answer(self, request):
        if request.command == "CONNECT":
            return request.reply(status=502)
        url, started = urlsplit(request.path), time.monotonic()
        self.asked.append(address := request.path.removeprefix("http://"))
        time.sleep(self.latency)
        if "gated" in address:
            self.gate.wait()
        self.spans[url.netloc].append((started, time.monotonic()))
        return self.pages.get(address, lambda r: r.reply("Not found", 404))(request)


@pytest.fixture
def web(site, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", site.url())
    yield (web := Web(site))
    web.gate.set()


@pytest.fixture
def crawl(web, monkeypatch):
    """Crawl in this process, and return all stored outcomes. A site's rank is its place."""
    monkeypatch.setattr(politeness, "MIN_PAUSE_SECONDS", 0)
    monkeypatch.setattr(
        page_reader.PageReaders, "read", lambda _, *given: page_reader.read_page(*given)
    )

    def crawl(*sites, at_once=20, guarded=False, retry_early=False):
        listed = [Listed(name, rank) for rank, name in enumerate(sites, 1)]
        surveys = partial(survey_here, Options(guarded, ("en",)), at_once)
        assert len(list(Crawl(guarded, retry_early).run(listed, surveys))) == len(sites)
        return dict(CrawledSite.objects.values_list("name", "outcome"))

    return crawl
