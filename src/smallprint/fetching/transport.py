"""Send requests over our own connections, directly or through the user's proxy."""

import ssl
import threading
from collections.abc import Iterator
from urllib.request import (  # type: ignore[attr-defined]
    getproxies,
    getproxies_environment,
    proxy_bypass,
    proxy_bypass_environment,
)

import httpcore2
import httpx2

from smallprint.fetching.connections import Connector
from smallprint.fetching.deadline import Deadline
from smallprint.text.content import RefusedError


class Proxies:
    """The user's proxy settings, read once, because that takes as long as sending a request."""

    def __init__(self) -> None:
        self._variables = getproxies_environment()
        # Without the variables, macOS and Windows have settings of their own.
        self._proxies = self._variables or getproxies()

    def to(self, url: httpx2.URL) -> str | None:
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        names = (url.netloc.decode(), url.raw_host.decode())
        return None if not proxy or any(map(self._is_bypassed, names)) else proxy

    def _is_bypassed(self, host: str) -> bool:
        if self._variables:
            return bool(proxy_bypass_environment(host, self._variables))
        return bool(proxy_bypass(host))


class Transport(httpx2.BaseTransport):
    """Replaces httpx2's own transport, which has no public way to take a network backend."""

    def __init__(
        self, tls: ssl.SSLContext, proxies: Proxies, deadline: Deadline, *, public_only: bool
    ) -> None:
        self._tls, self._proxies = tls, proxies
        self._connector = Connector(deadline, public_only=public_only)
        self._public_only = public_only
        self._pools: dict[str | None, httpcore2.ConnectionPool] = {}
        self._lock = threading.Lock()

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        # With `public_only` no proxy is used, since it would resolve names where the guard cannot
        # check them.
        pool = self._pool(None if self._public_only else self._proxies.to(url))
        response = pool.handle_request(
            httpcore2.Request(
                request.method,
                _core_url(url),
                headers=request.headers.raw,
                content=request.read(),
            )
        )
        return httpx2.Response(response.status, headers=response.headers, stream=_Body(response))

    def close(self) -> None:
        with self._lock:
            for pool in self._pools.values():
                pool.close()

    def _pool(self, proxy: str | None) -> httpcore2.ConnectionPool:
        with self._lock:
            if proxy not in self._pools:
                self._pools[proxy] = httpcore2.ConnectionPool(
                    ssl_context=self._tls,
                    proxy=self._parse_proxy(proxy) if proxy else None,
                    network_backend=self._connector,
                )
            return self._pools[proxy]

    def _parse_proxy(self, setting: str) -> httpcore2.Proxy:
        try:
            proxy = httpx2.Proxy(setting if "://" in setting else f"http://{setting}")
        except (httpx2.InvalidURL, ValueError):
            proxy = None
        if proxy is None or proxy.url.scheme not in ("http", "https") or not proxy.url.raw_host:
            raise RefusedError(
                "unreachable",
                "The proxy setting is not an http or https URL. "
                "Correct or unset HTTP_PROXY, HTTPS_PROXY and ALL_PROXY.",
            )
        tls = self._tls if proxy.url.scheme == "https" else None
        return httpcore2.Proxy(_core_url(proxy.url), auth=proxy.raw_auth, ssl_context=tls)


def _core_url(url: httpx2.URL) -> httpcore2.URL:
    return httpcore2.URL(
        scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path
    )


class _Body(httpx2.SyncByteStream):
    def __init__(self, response: httpcore2.Response) -> None:
        self._response = response

    def __iter__(self) -> Iterator[bytes]:
        return self._response.iter_stream()

    def close(self) -> None:
        self._response.close()
