"""Which backend to talk to, and as whom. Nothing has a default."""

import ipaddress
import os
import re

import httpx2

from smallprint.errors import BackendError


def base_url() -> httpx2.URL:
    try:
        url = httpx2.URL(os.environ.get("PHOENIX_API_URL", "").strip())
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query:
        raise BackendError(
            "Set PHOENIX_API_URL to the backend's address, with no password or query, "
            "such as https://api.staging.tosdr.org."
        )
    return url.copy_with(fragment=None)


def api_key() -> str:
    key, url = os.environ.get("PHOENIX_API_KEY", "").strip(), base_url()
    # Check the key here, because the HTTP library would quote a malformed one in its error.
    if not re.fullmatch("[ -~]+", key):
        raise BackendError("Set PHOENIX_API_KEY to the key that ToS;DR gave you, in plain ASCII.")
    if url.scheme == "http" and not is_loopback(url):
        raise BackendError("The API key is not sent over plain http. Use https in PHOENIX_API_URL.")
    return key


def user_id() -> int:
    if not re.fullmatch("[0-9]{1,18}", id := os.environ.get("PHOENIX_USER_ID", "").strip()):
        raise BackendError("Set PHOENIX_USER_ID to the number of the account to send Points as.")
    return int(id)


def is_loopback(url: httpx2.URL) -> bool:
    try:
        return ipaddress.ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"
