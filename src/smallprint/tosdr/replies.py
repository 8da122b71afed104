"""What a backend answers, in either body style, and the ways that a call can fail."""

from dataclasses import dataclass
from typing import Any

import httpx2

from smallprint.errors import BackendError

_SUCCESS_BIT = 256


class TurnedAwayError(BackendError):
    """The backend did not act on the call, so repeating it is safe."""


class RateLimitError(TurnedAwayError):
    pass


class UncertainError(BackendError):
    """The backend may have acted on the call, or may be about to."""


class ServerError(UncertainError):
    """The backend has finished with the call, which failed at an unknown stage."""


@dataclass(frozen=True)
class Reply:
    """`payload` is None if the body is not JSON. `summary` describes the call in messages."""

    status: int
    payload: Any
    summary: str

    def field(self, name: str) -> Any:
        return self.payload.get(name) if isinstance(self.payload, dict) else None

    def error(self) -> BackendError:
        advice = "PHOENIX_API_KEY" if self.status in (401, 403) else "PHOENIX_API_URL"
        return BackendError(f"{self.summary}. Check {advice}.")


def read_reply(response: httpx2.Response, secret: str | None) -> Reply:
    status = response.status_code
    try:
        payload = response.json()
    except (ValueError, RecursionError):
        payload = None
    if isinstance(payload, dict) and "parameters" in payload:
        mask = payload.get("error")
        if response.is_success and isinstance(mask, int) and not mask & _SUCCESS_BIT:
            status = 400
        payload = payload["parameters"]
    excerpt = " ".join(without(secret, response.text)[:200].split())
    call = f"{response.request.method} {response.request.url}"
    return Reply(status, payload, f"{call} answered {response.status_code} ({excerpt})")


def without(secret: str | None, message: str) -> str:
    """Hide the key in a message, since a backend may quote the request that it refuses."""
    return message.replace(secret, "[key]") if secret else message
