"""Connections that end at a deadline and, when guarded, lead only to public addresses."""

import socket
import ssl
from typing import Any

import httpcore2

from smallprint.batching import in_background
from smallprint.fetching.deadline import Deadline
from smallprint.fetching.guard import is_public_address, may_be_public
from smallprint.text.content import RefusedError

CONNECT_SECONDS = 8.0


class NotPublicError(RefusedError):
    """The guard refused the address."""


class Connector(httpcore2.NetworkBackend):
    def __init__(self, deadline: Deadline, *, public_only: bool) -> None:
        self._deadline = deadline
        self._public_only = public_only

    def connect_tcp(
        self, host: str, port: int, *_arguments: Any, **_options: Any
    ) -> httpcore2.NetworkStream:
        """Connect to the checked address, since a second DNS look-up could give another."""
        *others, last = self._resolve(host, port)
        for address in others:
            try:
                # Use a short time-out, so that a dead IPv6 route leaves time to try IPv4.
                return self._connect(address, port, CONNECT_SECONDS / 4)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return self._connect(last, port, CONNECT_SECONDS)

    def _connect(self, address: str, port: int, seconds: float) -> httpcore2.NetworkStream:
        stream = httpcore2.SyncBackend().connect_tcp(address, port, self._deadline.timeout(seconds))
        return _Stream(stream, self._deadline)

    def _resolve(self, host: str, port: int) -> list[str]:
        if self._public_only and not may_be_public(host):
            raise _not_public(host)
        lookup = in_background(lambda: socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        try:
            answers = lookup.result(self._deadline.timeout())
        except (socket.gaierror, UnicodeError) as error:
            raise RefusedError(
                "unreachable",
                f"The name {host} was not found. Check its spelling and your connection.",
            ) from error
        addresses = list(dict.fromkeys(str(answer[4][0]) for answer in answers))
        if self._public_only and not all(map(is_public_address, addresses)):
            raise _not_public(host)
        return addresses


def _not_public(host: str) -> NotPublicError:
    return NotPublicError(
        "unreachable",
        f"{host} is not a public address, and only those are fetched here. "
        "Give the policy's public URL, or its text.",
    )


class _Stream(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.timeout())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.timeout())

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore2.NetworkStream:
        seconds = self._deadline.timeout(CONNECT_SECONDS)
        return _Stream(
            self._stream.start_tls(ssl_context, server_hostname, seconds), self._deadline
        )

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
