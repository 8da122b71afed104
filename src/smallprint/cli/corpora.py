"""What the commands that read a corpus folder share."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from smallprint.errors import SmallprintError

CorpusFolder = Annotated[
    Path, typer.Argument(metavar="CORPUS", exists=True, file_okay=False, help="A corpus folder.")
]


def print_summary(summary: dict[str, Any], indent: str = "") -> None:
    for name, value in summary.items():
        if isinstance(value, dict):
            print(f"{indent}{name}:")
            print_summary(value, indent + "  ")
        else:
            print(f"{indent}{name}: {value}")


def require_train_extra(command: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise SmallprintError(
            f"`smallprint {command}` needs the extra [train]. "
            "In Smallprint's folder, run: pip install -c constraints.txt '.[train]'"
        )
