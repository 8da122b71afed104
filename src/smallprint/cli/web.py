"""`smallprint serve` and `smallprint user`."""

import sys
from typing import Annotated

import typer

from smallprint.cli.console import tell, write_result
from smallprint.cli.options import the_store

user_app = typer.Typer(help="Curators' accounts.", no_args_is_help=True)
Name = Annotated[
    str, typer.Argument(metavar="NAME", help="The name that the curator signs in with.")
]


def serve(
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", help="The port to listen on. 0 takes any free one."
        ),
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on.")
    ] = "127.0.0.1",
) -> None:
    """Start the web app."""
    with the_store(web=True):
        from smallprint.web import server

        server.serve(host, port)


@user_app.command()
def add(name: Name) -> None:
    """Add a curator. The password is asked for, or read from standard input."""
    with the_store(web=True):
        from smallprint.web.users import add_user

        add_user(name, _password())
    tell(f"{name} can now sign in.")


@user_app.command()
def password(name: Name) -> None:
    """Set a new password, which signs the curator out and enables a disabled account."""
    with the_store(web=True):
        from smallprint.web.users import find_user, set_password

        set_password(find_user(name), _password())
    tell(f"{name} has a new password.")


@user_app.command()
def token(name: Name) -> None:
    """Print a new API token, which replaces the curator's previous one."""
    with the_store(web=True):
        from smallprint.web.models import issue_token
        from smallprint.web.users import find_user

        write_result(issue_token(find_user(name)) + "\n")


@user_app.command()
def disable(name: Name) -> None:
    """Disable a curator's account and token. Their decisions are kept."""
    with the_store(web=True):
        from smallprint.web.users import disable_user, find_user

        disable_user(find_user(name))
    tell(f"{name} can no longer sign in.")


def _password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")
