"""Tell a model folder's path from the name of a repository on the Hugging Face hub."""

import os
import re
from functools import cache
from pathlib import Path

from smallprint.errors import ModelError

_HUB_NAME = re.compile(
    r"(?P<repository>(?P<owner>\w[\w.-]{0,95})/\w[\w.-]{0,95})(?:@(?P<revision>\w[\w./+-]{0,199}))?",
    re.ASCII,
)


def find_model(given: str | os.PathLike[str]) -> Path:
    """Return the folder of a model, which is downloaded if `given` is `owner/name[@revision]`.

    Only a string can be such a name, and anything that exists on disk comes first.
    """
    if isinstance(given, str) and given.startswith(("http://", "https://")):
        raise ModelError(
            "A model is not named by its address. Give its folder, or its name on the Hugging "
            "Face hub, such as owner/name."
        )
    name = _HUB_NAME.fullmatch(given) if isinstance(given, str) and ".." not in given else None
    if not name or os.path.lexists(given):
        return Path(given)
    # Otherwise a slip in "models/mine" would load whatever a stranger has put under that name.
    if not name["revision"] and Path(name["owner"]).is_dir():
        raise ModelError(
            f"{given} is not a model folder: {name['owner']} has nothing of that name. "
            f"If you mean the Hugging Face hub's repository, write {given}@main."
        )
    from smallprint.model.shared import fetch_model

    return fetch_model(name["repository"], name["revision"])


def configured_model() -> Path | None:
    """Return the folder of the model that `SMALLPRINT_MODEL` names, if it is set."""
    given = os.environ.get("SMALLPRINT_MODEL", "").strip()
    return _find_configured(given) if given else None


@cache  # A server asks for the default model at every request.
def _find_configured(given: str) -> Path:
    try:
        folder = find_model(given)
    except ModelError as error:
        raise ModelError(f"SMALLPRINT_MODEL: {error}") from error
    if not folder.is_dir():
        raise ModelError(f"SMALLPRINT_MODEL: there is no folder {given}.")
    return folder
