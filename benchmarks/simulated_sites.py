"""Invented sites behind an HTTP proxy on the loopback interface, which forwards nothing."""

import asyncio
import random
import re
from contextlib import suppress
from importlib.resources import files
from urllib.parse import urlsplit

LATENCY_SECONDS = 0.5
SLOW_SECONDS = 4.0
# The kinds of every fifty sites. The last five are the slow, broken and hostile tenth.
KINDS = [
    *["ordinary"] * 37,
    *["finnish", "hosted", "alias", "alias", "parked", "cdn", "no-policy", "disallowing"],
    *["slow", "silent", "broken", "endless-redirects", "endless-body"],
]
# With its menu and script, a home page has about 100 kB, and a policy's page 125 kB.
POLICY_CHARACTERS = 25_000

_SAMPLES = files("smallprint") / "data" / "samples"
_MENU = "".join(
    f'<li class="menu-item"><a href="/shop/department-{n}"><span>Department {n}</span></a></li>'
    for n in range(150)
)
_NEWS = "<p>The spring range of garden chairs is here, in oak and in ash.</p>" * 20
_FINNISH = "<p>Käsittelemme henkilötietojasi vain palvelun tarjoamiseksi.</p>" * 300
_SCRIPT = f"<script>var catalogue = {list(range(14_000))};</script>"

Answer = tuple[int, str, str]


def site_name(number: int) -> str:
    return f"site{number}.example"


def kind_of(number: int) -> str:
    return KINDS[number % len(KINDS)]


def _clauses(kind: str) -> list[str]:
    texts = (path.read_text("utf-8") for path in _SAMPLES.iterdir() if kind in path.name)
    return sorted(p for text in texts for p in text.split("\n\n") if p[:1].isalpha())


_CLAUSES = {kind: _clauses(kind) for kind in ("terms", "privacy")}
_TITLES = {"terms": "Terms of Service", "privacy": "Privacy Policy"}


def _page(main: str, policies_at: str | None) -> str:
    links = (f'<a href="{policies_at}/{kind}">{title}</a>' for kind, title in _TITLES.items())
    footer = "" if policies_at is None else " ".join(links)
    return (
        f"<!doctype html><html><head>{_SCRIPT}</head><body><nav><ul>{_MENU}</ul></nav>"
        f"<main>{main}</main><footer>{footer}</footer></body></html>"
    )


def policy_page(kind: str, owner: str) -> str:
    """Each site's text is its own, so that nothing can be remembered from another."""
    chance, clauses, length = random.Random(owner), [f"<h1>{_TITLES[kind]}</h1>"], 0
    while length < POLICY_CHARACTERS:
        clauses.append(f"<p>At {owner}, rule {length}: {chance.choice(_CLAUSES[kind])}</p>")
        length += len(clauses[-1])
    return _page("".join(clauses), "")


def _answer(host: str, path: str, number: int, kind: str) -> Answer:
    """Return a status, a place to redirect to, and a body."""
    page = path.rpartition("/")[2]
    if kind == "broken":
        return 500, "", "Internal Server Error"
    if path == "/robots.txt":
        return 200, "", f"User-agent: *\nDisallow: {'/' if kind == 'disallowing' else '/cart'}"
    if kind == "alias":
        return 301, f"http://{site_name(number - 20)}{path}", ""
    if kind == "endless-redirects":
        return 302, f"{path}x", ""
    if kind == "cdn":
        return 404, "", "<Error><Code>NoSuchKey</Code></Error>"
    if kind == "parked":
        return 200, "", '<h1>This domain is for sale</h1><a href="/privacy">Privacy Policy</a>'
    if kind == "finnish":
        return 200, "", _page(_FINNISH, "")
    if path == "/":
        places = {"no-policy": None, "hosted": f"http://policies.example/{number}"}
        return 200, "", _page(f"<h1>Welcome to {host}</h1>{_NEWS}", places.get(kind, ""))
    if page in _TITLES and kind != "no-policy":
        return 200, "", policy_page(page, host + path)
    return 404, "", "Not found"


class Proxy:
    """`overlaps` counts the requests that reached a host while it was answering another."""

    def __init__(self) -> None:
        self.requests = self.overlaps = 0
        self._busy: set[str] = set()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            method, target, _ = (await reader.readuntil(b"\r\n\r\n")).decode().split(" ", 2)
            url = urlsplit(f"//{target}" if method == "CONNECT" else target)
            host = url.hostname or ""
            number = int(re.sub(r"\D", "", host) or 0)
            kind = "tunnel" if method == "CONNECT" else kind_of(number)
            self.requests += 1
            self.overlaps += host in self._busy
            self._busy.add(host)
            await asyncio.sleep(SLOW_SECONDS if kind == "slow" else LATENCY_SECONDS)
            self._busy.discard(host)
            if kind == "tunnel":
                _send(writer, (502, "", "These sites have no TLS."))
            elif kind == "silent":
                await reader.read()
            elif kind == "endless-body" and url.path != "/robots.txt":
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n")
                while not writer.is_closing():
                    writer.write(b"<p>More</p>" * 6_000)
                    await writer.drain()
            else:
                _send(writer, _answer(host, url.path, number, kind))
        writer.close()


def _send(writer: asyncio.StreamWriter, answer: Answer) -> None:
    status, location, text = answer
    body = text.encode()
    head = f"HTTP/1.1 {status} -\r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n"
    redirect = f"Location: {location}\r\n" if location else ""
    writer.write(f"{head}{redirect}Connection: close\r\n\r\n".encode() + body)
