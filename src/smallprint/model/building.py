"""Build a model's runnable encoder on first use, and keep it in the user's cache."""

import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from smallprint.errors import ModelError
from smallprint.files import write_atomically
from smallprint.model.folder import ENCODER, Model
from smallprint.model.runtime import Device

# Increase this whenever the output of `graph` or `batched_graph` changes, so that older builds are
# not reused.
_GRAPH_VERSION = 3
# In place of an encoder file's name, this asks for the whole base encoder without an adapter.
PLAIN_BASE = "plain base"
_log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class BuiltEncoder:
    """A `batched` graph takes a list of spans, and has its weights in a file of their own."""

    graph: Path
    tokenizer: Path
    device: Device
    batched: bool

    @property
    def weights(self) -> Path:
        return self.graph.with_suffix(".weights")

    def exists(self) -> bool:
        files = [self.graph, self.tokenizer, *([self.weights] if self.batched else [])]
        return all(file.is_file() for file in files)


def built_encoder(
    model: Model, build_folder: Path | None = None, *, name: str = ENCODER, rebuild: bool = False
) -> BuiltEncoder:
    """Return the cached files, building them first if need be. Only a build uses the network."""
    folder = build_folder or platformdirs.user_cache_path("smallprint")
    device = model.runtime.device
    inputs = msgspec.json.encode((_GRAPH_VERSION, model.manifest.base, device))
    trained = b"" if name == PLAIN_BASE else model.weights[name]
    key = hashlib.sha256(inputs + trained).hexdigest()[:16]
    graph, tokenizer = folder / f"{key}.onnx", folder / f"{key}.tokenizer.json"
    built = BuiltEncoder(graph, tokenizer, device, batched=device == "cpu")
    try:
        if rebuild or not built.exists():
            _build(model, name, built, rebuild)
    except OSError as error:
        raise ModelError(
            f"Could not write the built model to {folder}: {error.strerror}. "
            "Free some space there or, on Linux, set XDG_CACHE_HOME to another folder."
        ) from error
    return built


def load_built(
    model: Model, name: str, opener: Callable[[BuiltEncoder], T], build_folder: Path | None
) -> T:
    """Open the build of the model's encoder file `name`. A damaged build is made again."""
    built = built_encoder(model, build_folder, name=name)
    # Neither ONNX Runtime nor tokenizers has a base class for its errors.
    with suppress(Exception):
        return opener(built)
    built = built_encoder(model, build_folder, name=name, rebuild=True)
    try:
        return opener(built)
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"The built model {built.graph} cannot be loaded: {error}") from error


def _build(model: Model, name: str, built: BuiltEncoder, rebuild: bool) -> None:
    # These imports are deferred because they take longer than analysing a policy does.
    from filelock import FileLock
    from safetensors.numpy import load, load_file

    from smallprint.model.batched_graph import batch_graph
    from smallprint.model.graph import build_embedding_graph, build_graph
    from smallprint.model.hub import announce_download, fetch_tokenizer, fetch_weights
    from smallprint.model.vocabulary import latin_only

    base = model.manifest.base
    built.graph.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(built.graph.with_suffix(".lock")):
        if built.exists() and not rebuild:
            return
        if name == ENCODER:
            _log.info("Building the model from %s. This happens once.", base.name)
        announce_download(base)
        tokenizer, weights = fetch_tokenizer(base).read_bytes(), load_file(fetch_weights(base))
        if base.latin_only:
            tokenizer, weights = latin_only(tokenizer, weights)
        write_atomically(built.tokenizer, tokenizer)
        # The CUDA provider has no kernel for the dynamic int8 product.
        int8 = built.device == "cpu"
        if name == PLAIN_BASE:
            whole = msgspec.structs.replace(base, kept_layers=())
            graph = build_embedding_graph(whole, weights, int8=int8)
        else:
            trained = load(model.weights[name])
            graph = build_graph(base, weights, trained, int8=int8, in_parts=name != ENCODER)
        if built.batched:
            graph, separate = batch_graph(graph, built.weights.name)
            write_atomically(built.weights, separate)
        write_atomically(built.graph, graph)
