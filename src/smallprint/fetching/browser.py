"""Run a page's scripts in Chromium, and return the page that they build."""

import asyncio
import os
import shutil
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files

from httpx2 import URL
from playwright.async_api import Browser, Error, Page, Playwright, async_playwright

from smallprint.errors import SmallprintError
from smallprint.fetching.deadline import Deadline
from smallprint.fetching.refusals import SAVE_IT, timed_out
from smallprint.fetching.relay import Relay
from smallprint.fetching.urls import parse_url, shown
from smallprint.fetching.visit import USER_AGENT, Reply, Visit
from smallprint.text import limits
from smallprint.text.content import Content, RefusedError

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    # The relay makes every request, so the browser gets no network of its own.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--js-flags=--max-old-space-size=512",
]
_SNAPSHOT = files(__package__).joinpath("snapshot.js").read_text("utf-8")
_POLL_SECONDS = 0.1
_QUIET_SECONDS = 1.0
# A page with little text may be a shell that waits on a timer, so it is given more time.
_SHELL_CHARACTERS = 1_000
_SHELL_QUIET_SECONDS = 4.0
_MAX_SETTLING_SECONDS = 15.0


def render(url: URL, visit: Visit) -> Content:
    reply = visit.get(url)
    content = reply.content()
    return asyncio.run(_render(reply, visit)) if reply.is_page else content


async def _render(reply: Reply, visit: Visit) -> Content:
    url = reply.response.url
    async with async_playwright() as playwright, await _launch(playwright) as browser:
        try:
            async with asyncio.timeout(visit.deadline.left):
                return await _follow_scripts(browser, reply, visit)
        except TimeoutError as error:
            raise timed_out(url) from error
        except Error as error:
            raise RefusedError(
                "unreachable", f"Chromium could not load {shown(url)}. {SAVE_IT}"
            ) from error


async def _launch(playwright: Playwright) -> Browser:
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # The sandbox cannot start as root, or where user namespaces are forbidden.
    for sandbox in [False] if is_root else [True, False]:
        with suppress(Error):
            return await playwright.chromium.launch(
                executable_path=program, args=_FLAGS, chromium_sandbox=sandbox, timeout=30_000
            )
    raise SmallprintError(
        "Rendering pages needs Chromium, which is missing or did not start. Install it with "
        "your package manager, or run: playwright install --with-deps chromium"
    )


async def _follow_scripts(browser: Browser, reply: Reply, visit: Visit) -> Content:
    context = await browser.new_context(
        user_agent=USER_AGENT, locale="en-US", service_workers="block", accept_downloads=False
    )
    while True:
        content = reply.content()
        if not reply.is_page:
            return content
        page = await context.new_page()
        relay = Relay(page, reply, visit)
        await page.route("**/*", relay.handle)
        await page.goto(shown(reply.response.url), wait_until="commit", timeout=0)
        await _settle(page, relay, visit.deadline)
        if relay.leaving_for is None:
            return await _snapshot(page, content)
        await page.close()
        url = visit.redirect(reply.response.url, relay.leaving_for)
        reply = await asyncio.to_thread(visit.get, url)


async def _settle(page: Page, relay: Relay, deadline: Deadline) -> None:
    """Wait until the text stops changing. A page that keeps changing is taken as it is."""
    patience = Deadline(min(_MAX_SETTLING_SECONDS, deadline.left - 2))
    length, quiet = -1, Deadline(0)
    while patience.left > 0 and relay.leaving_for is None:
        previous, length = length, await page.evaluate("document.body?.innerText.length ?? 0")
        if length != previous or relay.pending:
            quiet = Deadline(_SHELL_QUIET_SECONDS if length < _SHELL_CHARACTERS else _QUIET_SECONDS)
        elif quiet.left <= 0:
            return
        await asyncio.sleep(_POLL_SECONDS)


async def _snapshot(page: Page, content: Content) -> Content:
    html: str = await page.evaluate(_SNAPSHOT, limits.MAX_BYTES)
    data = html.encode(errors="replace")
    limits.enforce(len(data), limits.MAX_BYTES, "bytes")
    url = parse_url(page.url)
    return replace(content, data=data, name=url.path, media_type="text/html", url=shown(url))
