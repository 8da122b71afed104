"""What a training run records about itself: its recipe, data, revision and curves."""

import hashlib
import json
import subprocess
from datetime import date
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from smallprint.corpus.reading import Corpus
from smallprint.errors import ModelError
from smallprint.files import write_atomically

RUN = "training.json"


class Curve(Struct):
    """The learning curve of one attempt to fit one Case, or all Cases together.

    Each point has its `step` and the figures measured there.
    """

    case_id: int | None
    seed: int
    points: list[dict[str, float]] = []
    kept_step: int = 0
    stage: str = ""


class Run(Struct, kw_only=True):
    """`settings` has the main values and the data's hash, and `recipe` has every value.

    `revisions` lists each revision of the code that worked on the run, since a run can be resumed.
    """

    format: int = 1
    settings: dict[str, Any]
    recipe: dict[str, Any] = {}
    revisions: list[str] = []
    seconds: float = 0
    curves: list[Curve] = []


def read_run(folder: Path) -> Run | None:
    """Return the run's record, or None for a folder that was written before records were kept."""
    try:
        return msgspec.json.decode((folder / RUN).read_bytes(), type=Run)
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise ModelError(f"{folder / RUN} is damaged: {error}.") from error


def write_run(folder: Path, run: Run) -> None:
    write_atomically(folder / RUN, msgspec.json.encode(run) + b"\n")


def new_version() -> str:
    return f"{date.today():%Y.%m}.0"


def data_sha256(labels: object) -> str:
    return hashlib.sha256(json.dumps(labels).encode()).hexdigest()


def services_marked(corpus: Corpus) -> list[int]:
    annotations = (*corpus.points, *corpus.judgments, *corpus.quotes)
    return sorted({each.service_id for each in annotations if each.service_id is not None})


def code_revision() -> str:
    """Return the git commit, with "-dirty" if the code differs from it, or else the release."""
    package = Path(__file__).parents[1]

    def git(*arguments: str) -> str:
        command = ["git", "-C", str(package), *arguments]
        return subprocess.run(command, capture_output=True, check=True, text=True).stdout.strip()

    try:
        # This fails for a package that is installed inside some other project's checkout.
        git("ls-files", "--error-unmatch", "__init__.py")
        return git("rev-parse", "HEAD") + "-dirty" * bool(git("status", "--porcelain", "."))
    except (OSError, subprocess.CalledProcessError):
        return f"smallprint {metadata.version('smallprint')}"
