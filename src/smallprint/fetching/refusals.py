"""Turn network failures and HTTP statuses into refusals that say what to do."""

import re
import ssl
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import httpcore2
import httpx2

from smallprint.fetching.urls import shown
from smallprint.report import Status
from smallprint.text.content import RefusedError

SAVE_IT = "Open the page in a browser, save it, and give that file."
TRY_LATER = "Try again later, or save the page from a browser and give that file."

_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated")
_CHALLENGE_TITLE = re.compile(
    rb"<title>\s{0,20}(?:just a moment(?:\.\.\.|\xe2\x80\xa6)|attention required! \| cloudflare"
    rb"|ddos-guard|robot check|pardon our interruption)\s{0,20}</title>",
    re.IGNORECASE,
)
_CHALLENGE_WORDS = re.compile(
    rb"captcha|cf[-_]chl|checking your browser|just a moment|you are (?:a )?human|not a robot"
    rb"|automated access|enable javascript and cookies",
    re.IGNORECASE,
)


class NoConnectionError(RefusedError):
    """Nothing at the address speaks the URL's protocol. A bad certificate does not raise this."""


class RateLimitedError(RefusedError):
    """The server wants no more requests for now."""


def is_challenge(response: httpx2.Response, body: bytes) -> bool:
    return (
        any(name in response.headers for name in _CHALLENGE_HEADERS)
        or bool(_CHALLENGE_TITLE.search(body, 0, 10_000))
        or (response.status_code == 503 and bool(_CHALLENGE_WORDS.search(body)))
    )


def check_status(response: httpx2.Response, body: bytes, wait: float | None) -> None:
    """Raise a refusal unless the response is a whole, successful answer.

    `wait` is a pause, in seconds, that the server asked for and that was not made.
    """
    code, url = response.status_code, shown(response.url)
    answer = f"{url} answered {code} {httpx2.codes.get_reason_phrase(code)}".rstrip()
    if is_challenge(response, body):
        raise RefusedError("blocked", f"{url} answered with a check against bots. {SAVE_IT}")
    if code == 429 or wait is not None:
        asked = "" if wait is None else f" and asked for a wait of {wait:,.0f} seconds"
        status: Status = "blocked" if code == 429 else "unreachable"
        raise RateLimitedError(status, f"{answer}{asked}. {TRY_LATER}")
    if code in (401, 403, 451):
        raise RefusedError("blocked", f"{answer}. {SAVE_IT}")
    if code in (404, 410):
        raise RefusedError(
            "not_a_policy", f"{answer}. Check the URL, or give the site's domain to search it."
        )
    if code == 407:
        raise RefusedError("unreachable", "The proxy wants a login. Check HTTP_PROXY.")
    if code == 206 or not response.is_success:
        raise RefusedError("unreachable", f"{answer}. {TRY_LATER}")


@contextmanager
def refusing_failures(url: httpx2.URL) -> Iterator[None]:
    host = url.netloc.decode()
    try:
        yield
    except (httpcore2.ConnectError, httpcore2.ConnectTimeout) as error:
        raise _connection_refusal(host, error) from error
    except httpcore2.ProxyError as error:
        code = "".join(re.findall(r"^\d{3}", str(error)))
        raise NoConnectionError(
            "unreachable", f"The proxy answered {code} when asked for {host}. Check HTTPS_PROXY."
        ) from error
    except (TimeoutError, httpcore2.TimeoutException) as error:
        raise timed_out(url) from error
    except (httpcore2.NetworkError, httpcore2.ProtocolError, zlib.error) as error:
        raise RefusedError(
            "unreachable", f"The answer from {host} was cut short or garbled. {TRY_LATER}"
        ) from error


def timed_out(url: httpx2.URL) -> RefusedError:
    return RefusedError("unreachable", f"{shown(url)} took too long and timed out. {TRY_LATER}")


def _connection_refusal(host: str, error: Exception) -> RefusedError:
    # httpcore2 passes the socket's error as the argument; its pool drops `__cause__`.
    cause = error.args[0] if error.args else None
    if isinstance(cause, ssl.SSLCertVerificationError):
        return RefusedError(
            "unreachable",
            f"The TLS certificate of {host} is not trusted: {cause.verify_message.rstrip('.')}. "
            "If your network has its own certificate authority, name it in SSL_CERT_FILE.",
        )
    if isinstance(cause, ssl.SSLError):
        reason = "the TLS handshake failed"
    else:
        reason = getattr(cause, "strerror", None) or "timed out"
    return NoConnectionError(
        "unreachable",
        f"Could not connect to {host} ({reason}). Check the address, your connection and "
        "any proxy setting.",
    )
