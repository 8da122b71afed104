"""Which model is the default: the last one promoted, the user's own, or the packaged one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from smallprint.errors import ModelError
from smallprint.files import write_atomically
from smallprint.home import home_folder

FORMAT = 1
PACKAGED_MODEL = Path(__file__).parents[1] / "data" / "model"
_PROMOTED = "promoted.json"


class _Promoted(msgspec.Struct):
    """Folders within the home folder, which can then be moved. The last is in use."""

    format: int
    models: list[str]


def default_folder() -> Path:
    if promoted := _read():
        return home_folder() / promoted[-1]
    own = home_folder() / "model"
    return own if own.exists() else PACKAGED_MODEL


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
