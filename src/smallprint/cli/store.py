"""`smallprint import` and `smallprint export`."""

from pathlib import Path
from typing import Annotated

import typer

from smallprint.cli.console import tally, tell
from smallprint.cli.options import the_store


def import_(
    path: Annotated[
        Path, typer.Argument(exists=True, help="A corpus folder, a SQL dump, or a folder of dumps.")
    ],
) -> None:
    """Merge a corpus folder or ToS;DR's SQL dumps into the store, all or nothing."""
    with the_store():
        from smallprint.store.transfer.folder import import_folder, import_tables
        from smallprint.tosdr.dumps import open_dump
        from smallprint.training.tables import find_table

        if path.is_dir() and any(find_table(path, table) for table in ("services", "points")):
            outcomes = import_folder(path)
        else:
            with open_dump(path) as rows_of:
                outcomes = import_tables(rows_of)
    for table, counts in outcomes.items():
        tell(f"{table.capitalize()}: {tally(counts)}.")


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False, help="A new folder.")],
) -> None:
    """Write the store as a credited corpus folder, which `train` and `import` read."""
    with the_store():
        from smallprint.store.transfer.folder import export_folder

        sizes = export_folder(folder)
    tell(f"Wrote {tally(sizes)} to {folder}.")
