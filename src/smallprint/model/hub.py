"""Fetch a base encoder's files from the Hugging Face hub."""

import hashlib
import json
import logging
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import (
    HFValidationError,
    RemoteEntryNotFoundError,
    RepositoryNotFoundError,
)

from smallprint.errors import ModelError
from smallprint.model.manifest import BaseEncoder

WEIGHTS, TOKENIZER, CONFIG = "model.safetensors", "tokenizer.json", "config.json"
# Downloads that are large enough to warn of, in MB.
_LARGE = {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 480}
_log = logging.getLogger(__name__)


def describe_base(name: str) -> BaseEncoder:
    """Pin the hub's current revision of a BERT encoder."""
    config_path = _download(name, CONFIG, None)
    config = json.loads(config_path.read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise ModelError(
            f"{name} is a {config.get('model_type')} model. The base must have BERT's "
            "architecture, as sentence-transformers/all-MiniLM-L6-v2 does."
        )
    revision = config_path.parent.name
    return BaseEncoder(
        name=name,
        revision=revision,
        weights_sha256=_sha256(_download(name, WEIGHTS, revision)),
        tokenizer_sha256=_sha256(_download(name, TOKENIZER, revision)),
        layers=config["num_hidden_layers"],
        attention_heads=config["num_attention_heads"],
        layer_norm_epsilon=config["layer_norm_eps"],
    )


def pin_weights(name: str) -> tuple[str, str]:
    """Return the hub's current revision of any model, and the hash of its weights."""
    revision = _download(name, CONFIG, None).parent.name
    return revision, _sha256(_download(name, WEIGHTS, revision))


def announce_download(base: BaseEncoder) -> None:
    if base.name in _LARGE and not try_to_load_from_cache(base.name, WEIGHTS, None, base.revision):
        _log.warning("Downloading the %d MB encoder for other languages.", _LARGE[base.name])


def fetch_weights(base: BaseEncoder) -> Path:
    return _verified(base, WEIGHTS, base.weights_sha256)


def fetch_tokenizer(base: BaseEncoder) -> Path:
    return _verified(base, TOKENIZER, base.tokenizer_sha256)


def _verified(base: BaseEncoder, filename: str, sha256: str) -> Path:
    path = _download(base.name, filename, base.revision)
    if _sha256(path) != sha256:
        raise ModelError(
            f"{filename} of {base.name} is not the file that this model was trained with. "
            f"If the download is damaged, delete {path.resolve()} and try again."
        )
    return path


def _download(name: str, filename: str, revision: str | None) -> Path:
    try:
        return Path(hf_hub_download(name, filename, revision=revision))
    except (RepositoryNotFoundError, RemoteEntryNotFoundError, HFValidationError) as error:
        raise ModelError(
            f"The Hugging Face hub has no {filename} for {name}. Check the encoder's name."
        ) from error
    except Exception as error:  # The hub's client passes on the errors of several transports.
        option = " --all-languages" if name in _LARGE else ""
        raise ModelError(
            f"Could not download {filename} of {name} from the Hugging Face hub. Smallprint needs "
            f"the network once: run `smallprint prepare{option}` while online. The cause: {error}"
        ) from error


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
