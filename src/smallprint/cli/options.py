"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from smallprint.text.sources import Reader

ModelFolder = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="A model folder to use instead of the default."),
]
AllCases = Annotated[
    bool,
    typer.Option("--all", help="Give every Case's best span, even if not found or experimental."),
]
WithText = Annotated[bool, typer.Option("--with-text", help="Add each document's text to JSON.")]
TextOrJson = Annotated[Literal["text", "json"], typer.Option("--format", help="The output format.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, metavar="N", help="The cores to use; all by default."),
]
Render = Annotated[
    bool, typer.Option("--render", help="Load web pages in Chromium. Needs the extra \\[browser].")
]
PublicOnly = Annotated[
    bool, typer.Option("--public-only", help="Fetch only from public http(s) addresses.")
]


def reader(*, render: bool, public_only: bool) -> "Reader":
    from smallprint.text.sources import Reader

    if render and public_only:
        raise typer.BadParameter("--public-only cannot guard a browser, so it excludes --render.")
    return Reader(render=render, public_only=public_only)


@contextmanager
def the_store() -> Iterator[None]:
    """Open the store. Its modules can be imported only inside this block."""
    from smallprint.store.opening import explaining_errors, open_store

    open_store()
    with explaining_errors():
        yield
