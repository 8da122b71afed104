"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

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
