import os
import sys

import pytest

from smallprint.errors import SmallprintError
from smallprint.fetching import fetcher
from smallprint.fetching.fetcher import Fetcher
from smallprint.text.content import RefusedError

APP = """
const main = document.querySelector("main");
fetch("/api", {method: "POST", body: "terms"}).then((reply) => reply.text()).then((text) => {
  setTimeout(() => { main.textContent = text.repeat(100); }, 300);
});
document.querySelector("aside").attachShadow({mode: "open"}).innerHTML = "<p>No refunds.</p>";
for (const url of [document.body.dataset.other, "/bounce"]) {
  fetch(url).then((reply) => reply.text()).then((text) => document.body.append(text));
}
"""


@pytest.fixture
def render():
    def fetch(url):
        try:
            return Fetcher(render=True).fetch(url)
        except SmallprintError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))

    return fetch


def test_a_page_built_by_scripts(site, start_site, render):
    other = start_site().serve("/", "another origin's secret")
    site.serve("/", "<script>location.replace('/terms')</script>")
    site.serve(
        "/terms",
        f'<body data-other="{other}"><main></main><aside></aside><iframe src="/frame"></iframe>'
        '<link rel=stylesheet href="/app.css"><p class=old>Withdrawn clause.</p>'
        '<img src="/logo.png"><script src="/app.js"></script>',
    )
    site.serve("/app.js", APP, headers={"Content-Type": "text/javascript"})
    site.serve(
        "/app.css", ".old {text-decoration: line-through}", headers={"Content-Type": "text/css"}
    )
    site.serve("/frame", "<p>You waive class actions.</p>")
    site.routes["/api"] = lambda request: request.reply(f"Café {request.body.decode()} apply. ")
    site.redirect("/bounce", other)
    content = render(site.url())
    page = content.data.decode()
    for text in ("Café terms apply.", "<p>No refunds.</p>", "<p>You waive class actions.</p>"):
        assert text in page
    assert "secret" not in page
    assert "Withdrawn" not in page
    assert content.url == site.url("/terms")
    assert content.media_type == "text/html"
    assert "/logo.png" not in site.paths
    assert all(each.headers["User-Agent"].startswith("Smallprint/") for each in site.requests)


def test_a_script_that_never_ends(site, render, monkeypatch):
    monkeypatch.setattr(fetcher, "MAX_SECONDS", 3)
    with pytest.raises(RefusedError, match="timed out") as caught:
        render(site.serve("/", "<script>while (true) {}</script>"))
    assert caught.value.status == "unreachable"


def test_files_and_refusals_need_no_browser(site, render, refusal):
    url = site.serve("/a.pdf", b"%PDF-1.7", headers={"Content-Type": "application/pdf"})
    assert render(url).data == b"%PDF-1.7"
    assert refusal(site.serve("/", "", 403), render=True).status == "blocked"


def test_a_missing_browser(site, tmp_path, monkeypatch):
    pytest.importorskip("playwright")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with pytest.raises(SmallprintError, match="needs Chromium"):
        Fetcher(render=True).fetch(site.serve("/", "<p>Terms"))


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(SmallprintError, match=r"pip install '\.\[browser\]'"):
        Fetcher(render=True)
