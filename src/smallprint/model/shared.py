"""Fetch a model folder that somebody has shared on the Hugging Face hub, into the hub's cache."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from huggingface_hub import (
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from huggingface_hub.constants import DEFAULT_REVISION
from huggingface_hub.errors import (
    GatedRepoError,
    HFValidationError,
    RemoteEntryNotFoundError,
    RepositoryNotFoundError,
    RevisionNotFoundError,
)

from smallprint.errors import ModelError
from smallprint.model.folder import MANIFEST, weight_files
from smallprint.model.manifest import decode_manifest

MAX_MANIFEST_MB, MAX_WEIGHTS_MB = 20, 1_000
_log = logging.getLogger(__name__)


def fetch_model(repository: str, revision: str | None) -> Path:
    """Return the folder of the revision's newest commit, or else of the last that was fetched."""
    name = f"{repository}@{revision}" if revision else repository
    revision = revision or DEFAULT_REVISION
    cached = _cached_folder(repository, revision)
    # A folder is named for its commit, and a commit never changes.
    if cached and cached.name == revision:
        return cached
    try:
        return _download(repository, revision, cached)
    except ModelError:
        raise
    except Exception as error:  # The hub's client passes on the errors of several transports.
        if not cached:
            raise ModelError(f"{name} is not a model folder here, and {_why(error)}") from error
        _log.info("The hub did not give %s, so the cached commit %s is used.", name, cached.name)
        return cached


def _cached_folder(repository: str, revision: str) -> Path | None:
    """A download that was cut short does not count."""
    with suppress(HFValidationError, ModelError):
        manifest = try_to_load_from_cache(repository, MANIFEST, revision=revision)
        if isinstance(manifest, str):
            folder = Path(manifest).parent
            if all((folder / file).is_file() for file in _weight_files(folder, repository)):
                return folder
    return None


def _download(repository: str, revision: str, cached: Path | None) -> Path:
    """Take every file from one commit, so that an upload meanwhile cannot mix two models."""
    commit = get_hf_file_metadata(hf_hub_url(repository, MANIFEST, revision=revision)).commit_hash
    if not commit:
        raise ValueError("the reply names no commit, so it is not a hub's")
    if cached and cached.name == commit:
        return cached
    _require_within(MAX_MANIFEST_MB, repository, commit, [MANIFEST])
    folder = Path(hf_hub_download(repository, MANIFEST, revision=commit)).parent
    files = _weight_files(folder, repository)
    _require_within(MAX_WEIGHTS_MB, repository, commit, files)
    _log.info("Downloading the model %s@%s.", repository, commit)
    for file in files:
        hf_hub_download(repository, file, revision=commit)
    # This points the cache's branch at the commit. It comes last, so that a download that fails
    # leaves the earlier model in use.
    hf_hub_download(repository, MANIFEST, revision=revision)
    return folder


def _weight_files(folder: Path, repository: str) -> list[str]:
    content = (folder / MANIFEST).read_bytes()
    return weight_files(decode_manifest(content, f"{MANIFEST} of {repository}"))


def _require_within(megabytes: int, repository: str, commit: str, files: Sequence[str]) -> None:
    total = 0
    for file in files:
        size = get_hf_file_metadata(hf_hub_url(repository, file, revision=commit)).size
        if size is None:
            raise ValueError(f"the hub does not say how large {file} is")
        if (total := total + size) > megabytes * 1_000_000:
            raise ModelError(
                f"{file} takes {repository} over the limit of {megabytes:,} MB. If you trust it, "
                "download it yourself and give its folder."
            )


def _why(error: Exception) -> str:
    match error:
        case GatedRepoError():
            return "the Hugging Face hub gives it only to those with access. Set HF_TOKEN."
        case RepositoryNotFoundError() | HFValidationError():
            return (
                "the Hugging Face hub has no such repository. Check the spelling or, if it is "
                "private, set HF_TOKEN."
            )
        case RevisionNotFoundError():
            return "the Hugging Face hub's repository has no such branch, tag or commit."
        case RemoteEntryNotFoundError():
            return (
                f"the Hugging Face hub's repository lacks {Path(error.response.url.path).name}. "
                "It must hold, at its top, the files that `smallprint train` wrote."
            )
    return (
        "it could not be downloaded from the Hugging Face hub. Check the spelling, or run "
        f"`smallprint prepare` with this --model once while online. The cause: {error}"
    )
