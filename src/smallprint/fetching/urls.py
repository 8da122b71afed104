"""Check URLs, and show them without their passwords."""

from httpx2 import URL, InvalidURL

from smallprint.text.content import RefusedError


def parse_url(text: str, base: URL | None = None) -> URL:
    # The messages leave the text out: in a malformed URL, a password could be anywhere.
    subject = "The URL" if base is None else f"The redirect from {shown(base)}"
    try:
        url = URL(text.strip()) if base is None else base.join(text.strip())
        well_formed = bool(url.host) and "%" not in url.host and 0 <= (url.port or 0) < 2**16
    except (InvalidURL, ValueError):
        url, well_formed = None, False
    if url is not None and url.scheme not in ("http", "https"):
        raise RefusedError(
            "unreachable", f"{subject} is not http or https. Give the policy's web address."
        )
    if url is None or not well_formed:
        raise RefusedError(
            "unreachable", f"{subject} is malformed. Copy the policy's address from a browser."
        )
    return url


def shown(url: URL) -> str:
    return str(url.copy_with(userinfo=b""))


def origin(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
