"""The models that `retrain` has promoted. The last is the default for its languages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from smallprint.errors import ModelError
from smallprint.files import home_folder, write_atomically

FORMAT = 1
_PROMOTED = "promoted.json"


class _Promoted(msgspec.Struct):
    """The promoted models' folders, of which the last is in use.

    Paths are relative to the home folder, so that it can be moved.
    """

    format: int
    models: list[str]


def promoted_folder() -> Path | None:
    return next(iter(promoted_folders()), None)


def promoted_folders() -> list[Path]:
    """The latest comes first."""
    return [home_folder() / name for name in reversed(_read())]


def promote(folder: Path) -> None:
    name = folder.relative_to(home_folder()).as_posix()
    with _changing() as promoted:
        if promoted[-1:] != [name]:
            promoted.append(name)


def roll_back() -> None:
    """Go back to the model before the last promotion. No folder is deleted."""
    with _changing() as promoted:
        if not promoted:
            raise ModelError("No model has been promoted, so there is nothing to roll back.")
        promoted.pop()


@contextmanager
def _changing() -> Iterator[list[str]]:
    from filelock import FileLock

    with FileLock(home_folder() / "promoted.lock"):
        yield (promoted := _read())
        write_atomically(
            home_folder() / _PROMOTED, msgspec.json.encode(_Promoted(FORMAT, promoted))
        )


def _read() -> list[str]:
    path = home_folder() / _PROMOTED
    try:
        promoted = msgspec.json.decode(path.read_bytes(), type=_Promoted)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, msgspec.DecodeError) as error:
        raise ModelError(
            f"{path} is damaged: {error}. Delete it to undo every promotion."
        ) from error
    if promoted.format > FORMAT:
        raise ModelError(f"A later release of Smallprint wrote {path}. Upgrade to it.")
    return promoted.models
