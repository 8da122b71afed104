import gzip
import re
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from smallprint.fetching import fetcher, visit
from smallprint.fetching.fetcher import Fetcher
from smallprint.text import limits

TEXT = b"We sell your data. " * 100
BOMB = gzip.compress(bytes(limits.MAX_BYTES + 1), 1)


def test_content_describes_the_final_answer(site):
    site.serve("/b/terms.txt?v=2", TEXT, headers={"Content-Type": "Text/Plain; charset=cp1252"})
    site.serve("/b/", "<META HTTP-EQUIV='Refresh' content=\"0; URL='terms.txt?v=2'\">")
    site.redirect("/a", "/b/")
    with Fetcher() as web:
        content = web.fetch(f"http://ann:secret@{site.host}/a")
    assert (content.data, content.name) == (TEXT, "/b/terms.txt")
    assert content.media_type == "text/plain"
    assert content.url == site.url("/b/terms.txt?v=2")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00", content.fetched_at)
    assert site.paths == ["/a", "/b/", "/b/terms.txt?v=2"]
    headers = site.requests[0].headers
    assert re.match(r"Smallprint/\d", headers["User-Agent"])
    assert (headers["Accept-Language"], headers["Authorization"]) == (
        "en",
        "Basic YW5uOnNlY3JldA==",
    )


@pytest.mark.parametrize(
    "page",
    [
        '<noscript><meta http-equiv="refresh" content="0;url=/away"></noscript>',
        '<meta http-equiv="refresh" content="600;url=/away">',
        '<meta http-equiv="refresh" content="0;url=/terms">',
    ],
)
def test_other_refreshes_are_not_redirects(site, page):
    assert Fetcher().fetch(site.serve("/terms", page)).data == page.encode()


@pytest.mark.parametrize(
    ("code", "body", "headers", "status", "cause"),
    [
        *((code, "", {}, "blocked", str(code)) for code in (401, 403, 429, 451)),
        *((code, "", {}, "not_a_policy", str(code)) for code in (404, 410)),
        *((code, "", {}, "unreachable", str(code)) for code in (206, 302, 400, 500, 503)),
        (503, "Checking your browser", {"Retry-After": 0}, "blocked", "bots"),
        (202, "", {"x-amzn-waf-action": "challenge"}, "blocked", "bots"),
        (200, "<title>Just a moment...</title>", {}, "blocked", "bots"),
        (429, "", {"Retry-After": 3600}, "blocked", "3,600 seconds"),
        (429, "", {"Retry-After": 0}, "blocked", "429"),
        (503, "", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, "unreachable", "a wait of"),
        (302, "", {"Location": "/"}, "unreachable", "10 redirects"),
        (302, "", {"Location": "ftp://acme.example/"}, "unreachable", "not http"),
        (302, "", {"Location": "mailto:ann@acme.example"}, "unreachable", "redirect"),
        (302, "", {"Location": "http://[bad"}, "unreachable", "malformed"),
        (200, TEXT, {"Content-Length": 9999}, "unreachable", "cut short"),
        (200, gzip.compress(TEXT)[:-9], {"Content-Encoding": "gzip"}, "unreachable", "cut short"),
        (200, zlib.compress(TEXT)[:-9], {"Content-Encoding": "deflate"}, "unreachable", "cut"),
        (200, "x", {"Content-Encoding": "br"}, "unreachable", "compression"),
        (200, "x", {"Content-Encoding": "zstd"}, "unreachable", "compression"),
        (200, "", {"Content-Length": 10**12}, "too_large", "50,000,000"),
        (200, BOMB, {"Content-Encoding": "gzip"}, "too_large", "decompression"),
        (200, gzip.compress(BOMB), {"Content-Encoding": "gzip, gzip"}, "too_large", "50,000,000"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_refusals_name_their_cause(site, network, refusal, code, body, headers, status, cause):
    network.add("acme.example", site).serve("/", body, code, headers)
    refused = refusal("http://ann:secret@acme.example/")
    assert refused.status == status
    assert cause in refused.message
    assert "secret" not in refused.message


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("file:///terms.txt", "not http"),
        ("http://", "malformed"),
        ("http://ann:secret/terms", "malformed"),
        ("http://acme.example:99999/", "malformed"),
        ("http://xn--a.example/", "Check|malformed"),
        ("http://ann:secret@missing.example/", "missing.example was not found"),
        ("http://localhost/", "Connection refused"),
    ],
)
def test_urls_that_lead_nowhere(network, refusal, url, cause):
    refused = refusal(url)
    assert refused.status == "unreachable"
    assert re.search(cause, refused.message)
    assert "secret" not in refused.message


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("gzip", gzip.compress(TEXT[:50]) + gzip.compress(TEXT[50:])),
        ("deflate", zlib.compress(TEXT)),
        ("deflate", zlib.compress(TEXT, wbits=-15)),
        ("utf-8", TEXT),
    ],
    ids=["gzip members", "zlib", "raw deflate", "mislabelled"],
)
def test_compressed_bodies(site, encoding, body):
    url = site.serve("/", body, headers={"Content-Encoding": encoding})
    assert Fetcher().fetch(url).data == TEXT


def test_a_body_of_undeclared_length_is_capped(site, refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    assert refusal(site.serve("/", TEXT, headers={"Content-Length": None})).status == "too_large"


def test_the_body_of_a_redirect_is_never_read(site):
    site.serve("/terms", TEXT)
    url = site.serve("/", "", 302, {"Location": "/terms", "Content-Length": 10**12})
    assert Fetcher().fetch(url).data == TEXT


@pytest.mark.parametrize("opening", [b"X-Slow: ", b"\r\n"], ids=["headers", "body"])
def test_a_slow_drip_runs_out_of_time(site, refusal, monkeypatch, opening):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\n" + opening)
        for _ in range(500):
            request.wfile.write(b"a")
            time.sleep(0.02)

    monkeypatch.setattr(fetcher, "MAX_SECONDS", 0.3)
    site.routes["/"] = drip
    assert "timed out" in refusal(site.url()).message


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("Mon, 01 Jan 2001 00:00:00 GMT", 0)])
def test_retry_after_is_waited_out(site, monkeypatch, header, wait):
    waits = []
    monkeypatch.setattr(visit, "time", SimpleNamespace(sleep=waits.append))
    answers = iter([("", 429, {"Retry-After": header}), (TEXT,)])
    site.routes["/"] = lambda request: request.reply(*next(answers))
    assert (Fetcher().fetch(site.url()).data, waits) == (TEXT, [wait])


def test_cookies_last_for_one_fetch_on_any_thread(site):
    site.routes["/echo"] = lambda request: request.reply(request.headers.get("Cookie", ""))
    urls = [
        site.serve(f"/{name}", "", 302, {"Location": "/echo", "Set-Cookie": f"{name}=1"})
        for name in "abcd"
    ]
    web = Fetcher()
    with ThreadPoolExecutor(4) as pool:
        assert [page.data for page in pool.map(web.fetch, urls)] == [b"a=1", b"b=1", b"c=1", b"d=1"]
    assert web.fetch(site.url("/echo")).data == b""


def test_proxy_variables(site, start_site, network, refusal, monkeypatch):
    proxy = network.add("proxy.example", start_site())
    proxy.serve("http://acme.example/", "by proxy")
    network.add("acme.example", site).serve("/", "direct")
    for name in ("HTTP_PROXY", "HTTPS_PROXY"):
        monkeypatch.setenv(name, "http://ann:secret@proxy.example")
    assert Fetcher().fetch("http://acme.example/").data == b"by proxy"
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic YW5uOnNlY3JldA=="
    assert "proxy answered 404" in refusal("https://acme.example/").message
    assert proxy.paths[-1] == "acme.example:443"
    monkeypatch.setenv("HTTP_PROXY", "ftp://ann:secret@proxy.example")
    assert refusal("http://acme.example/").message.startswith("The proxy setting is not an http")
    monkeypatch.setenv("NO_PROXY", "other.example,acme.example")
    assert Fetcher().fetch("http://acme.example/").data == b"direct"
