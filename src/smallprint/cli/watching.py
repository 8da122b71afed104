"""The options that let a change fail a command or send an alert."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smallprint.cli.console import FAILED, tell
from smallprint.cli.options import require_extra, the_store

if TYPE_CHECKING:
    from smallprint.analysis.engine import Engine
    from smallprint.gating.changes import ChangeRules
    from smallprint.jobs.alerts.channel import Channel
    from smallprint.jobs.alerts.sending import Subscriber

FailOnChange = Annotated[
    list[str] | None,
    typer.Option(
        "--fail-on",
        metavar="RULE",
        help="Exit with 3 if a change gains a Case with this id, or of this rating or a worse one, "
        "or lowers the grade to this letter or a worse one. The rule `change` takes any edit. "
        "Repeatable.",
    ),
]
AlertUrls = Annotated[
    list[str] | None,
    typer.Option(
        "--alert",
        metavar="URL",
        envvar="SMALLPRINT_ALERT_URL",
        help="Send alerts to this Apprise address. Repeatable. Needs the extra [alerts].",
    ),
]
AlertFile = Annotated[
    Path | None,
    typer.Option(
        "--alert-file",
        metavar="FILE",
        envvar="SMALLPRINT_ALERT_FILE",
        help="Send alerts to the destinations in this TOML file, each with its own filters.",
    ),
]


def change_rules(typed: Sequence[str], engine: "Engine") -> "ChangeRules":
    from smallprint.gating.changes import parse_change_rules

    try:
        return parse_change_rules(typed, engine.covered())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--fail-on") from error


def alert_channels(urls: Sequence[str], file: Path | None) -> list["Channel"]:
    if not (urls or file):
        return []
    require_extra("alerts", "Sending alerts", "apprise")
    from smallprint.jobs.alerts.channel import Channel
    from smallprint.jobs.alerts.destinations import DestinationError, read_destinations

    try:
        return [Channel(destination) for destination in read_destinations(urls, file)]
    except DestinationError as error:
        raise typer.BadParameter(str(error), param_hint="alerts") from None


def subscribe(channels: Sequence["Channel"]) -> list["Subscriber"]:
    """The store must be open."""
    if not channels:
        return []
    from smallprint.jobs.alerts.sending import Subscriber
    from smallprint.web.settings import public_url

    return [Subscriber(channel, public_url()) for channel in channels]


def send_test_alerts(channels: Sequence["Channel"]) -> None:
    from smallprint.jobs.alerts.messages import TEST_MESSAGE

    if not channels:
        raise typer.BadParameter("--test-alert needs --alert URL or --alert-file FILE.")
    with the_store():
        from smallprint.jobs.alerts.sending import followed_services

        for channel in channels:
            followed_services(channel.destination)
    sent = [channel for channel in channels if channel.send(TEST_MESSAGE)]
    for channel in sent:
        tell(f"A test alert was sent to {channel.destination}.")
    if len(sent) < len(channels):
        raise typer.Exit(FAILED)
