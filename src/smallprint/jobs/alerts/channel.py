"""Send a message through Apprise, whose logs and exceptions can quote an address's secrets."""

import logging
import re

import apprise

from smallprint.jobs.alerts.destinations import Destination, DestinationError
from smallprint.jobs.alerts.messages import Message

_LOGGERS = ("apprise", "oauthlib", "requests_oauthlib", "urllib3")
_LONGEST_BODY, _SHORTEST_BODY = 10_000, 40
# Escaping for a chat program's markup makes a text longer.
_SHARE_OF_LIMIT = 0.9
_STATUS = re.compile(r"\berror=([1-5]\d\d)\b")
_log = logging.getLogger(__name__)


class Channel:
    def __init__(self, destination: Destination) -> None:
        """Raise `DestinationError` if Apprise does not take the address. Nothing is sent yet."""
        for logger in map(logging.getLogger, _LOGGERS):
            logger.setLevel(logging.WARNING)  # `_cause` reads the warnings.
            logger.propagate = False
        asset = apprise.AppriseAsset(app_id="Smallprint", app_desc="Smallprint", async_mode=False)
        try:
            plugin = apprise.Apprise.instantiate(destination.url, asset=asset)
        except Exception:
            plugin = None
        if plugin is None:
            raise DestinationError(
                f"{destination.origin}: Apprise does not take this address. It should look like "
                "mailtos://USER:PASSWORD@HOST?to=ADDRESS, slack://A/B/C or jsons://HOST/PATH."
            )
        self.destination, self._plugin = destination, plugin
        self._apprise = apprise.Apprise(plugin, asset=asset)

    def send(self, message: Message) -> bool:
        """Return whether the message was taken. If it was not, the log says why."""
        title = message.subject()
        limit = min(self._plugin.body_maxlen or _LONGEST_BODY, _LONGEST_BODY)
        body = message.body(max(int(limit * _SHARE_OF_LIMIT) - len(title), _SHORTEST_BODY))
        try:
            with self._apprise.notify(body, title, body_format=apprise.NotifyFormat.TEXT) as result:
                if result:
                    return True
                cause = _cause(" ".join(entry.message for entry in result.logs()))
        except Exception as error:
            cause = f"Apprise raised {type(error).__name__}."
        _log.warning("An alert to %s was not sent. %s", self.destination, cause)
        return False


def _cause(log: str) -> str:
    """Take nothing but a status from Apprise's words."""
    if status := _STATUS.search(log):
        return f"The server answered with status {status[1]}."
    return "The server could not be reached, or refused it. Check the address and its password."
