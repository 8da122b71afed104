"""`smallprint backup` and `smallprint restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from smallprint.cli.console import tally, tell

_MAIN_TABLES = {
    "store_service": "service",
    "store_document": "document",
    "store_point": "Point",
    "auth_user": "account",
}


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or an earlier backup.")],
) -> None:
    """Write the whole store to one file, accounts included. It is safe while Smallprint runs."""
    from smallprint.model.promotion import promoted_folder

    with _every_table():
        from smallprint.store.backup.saving import back_up

        sizes = back_up(file)
    tell(f"Wrote {_summary(sizes)} to {file}.")
    if model := promoted_folder():
        tell(f"The promoted model is not part of the store. Keep {model} and promoted.json too.")


def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", exists=True, help="A file that `backup` wrote.")
    ],
) -> None:
    """Fill an empty store from a backup, on either kind of database, all or nothing."""
    with _every_table():
        from smallprint.store.backup import restoring

        sizes = restoring.restore(file)
    tell(f"Restored {_summary(sizes)} from {file}.")


@contextmanager
def _every_table() -> Iterator[None]:
    """Like `the_store(web=True)`, except that the store is neither created nor upgraded."""
    from smallprint.store.opening import explaining_errors, set_up_django
    from smallprint.web.settings import WEB_SETTINGS

    set_up_django(**WEB_SETTINGS)
    with explaining_errors():
        yield


def _summary(sizes: dict[str, int]) -> str:
    if not sizes:
        return "an empty store"
    counts = {name: sizes.get(table, 0) for table, name in _MAIN_TABLES.items()}
    counts["other row"] = sum(sizes.values()) - sum(counts.values())
    return tally({name + "s" * (count != 1): count for name, count in counts.items()})
