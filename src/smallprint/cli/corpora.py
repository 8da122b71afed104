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
    require_extra("train", f"`smallprint {command}`", *modules)


def require_extra(extra: str, feature: str, *modules: str) -> None:
    # A plain folder of the same name, like the one that wandb logs to, has a spec but no origin.
    if not all((spec := find_spec(module)) and spec.origin for module in modules):
        raise SmallprintError(
            f"{feature} needs the extra [{extra}]. "
            f"In Smallprint's folder, run: pip install -c constraints.txt '.[{extra}]'"
        )
