"""A model is a folder: a manifest, and the weight files that its scorer needs."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError
from safetensors.numpy import load

from smallprint.errors import ModelError
from smallprint.files import home_folder, write_atomically
from smallprint.model.manifest import CaseCalibration, Manifest, decode_manifest, encode_manifest
from smallprint.model.names import configured_model
from smallprint.model.promotion import promoted_folders
from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.text import PIPELINE_VERSION
from smallprint.text.language import ENGLISH

MANIFEST, ENCODER, WORDS = "manifest.json", "encoder.safetensors", "words.safetensors"
CONTEXT_ENCODER, CONTEXT_WORDS = "context-encoder.safetensors", "context-words.safetensors"
PACKAGED_MODEL = Path(__file__).parents[1] / "data" / "model"
MULTILINGUAL_FOLDER = "multilingual-model"
_PIPELINE_OF_EARLIER_FORMATS = 4


@dataclass(frozen=True)
class Model:
    """The content of a model folder. `weights` holds its safetensors files by name."""

    manifest: Manifest
    weights: Mapping[str, bytes]
    folder: Path | None = None
    runtime: Runtime = USUAL_RUNTIME

    @cached_property
    def version(self) -> str:
        """The manifest's version, plus a hash of everything that can change a report."""
        m = self.manifest
        # Folders from before format 4 must keep the versions that they were released with. Those
        # covered the pipeline of their day, and only the base encoder's two hashes.
        base = m.base if m.format >= 4 else (m.base.weights_sha256, m.base.tokenizer_sha256)
        hashed_fields = (
            PIPELINE_VERSION if m.format >= 4 else _PIPELINE_OF_EARLIER_FORMATS,
            self.runtime,
            base,
            m.max_tokens,
            m.mix,
            m.grade_level,
            _cuts(m.cases),
        )
        digest = hashlib.sha256()
        for name in weight_files(m):
            digest.update(self.weights[name])
        digest.update(msgspec.json.encode(hashed_fields))
        if m.format >= 4:
            digest.update(
                msgspec.json.encode((m.second_stage, m.grade_coverage, _showing(m.cases)))
            )
        for code, own in sorted(m.languages.items()):
            calibration = (code, own.experimental, _cuts(own.cases), _showing(own.cases))
            digest.update(msgspec.json.encode(calibration))
        return f"{m.version}+{digest.hexdigest()[:8]}"

    def with_manifest(self, **changes: Any) -> "Model":
        return replace(self, manifest=msgspec.structs.replace(self.manifest, **changes))

    def with_weights(self, name: str, content: bytes) -> "Model":
        return replace(self, weights={**self.weights, name: content})

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.weights.items():
            write_atomically(folder / name, content)
        # The manifest is written last, so that a folder that has one is complete.
        write_atomically(folder / MANIFEST, encode_manifest(self.manifest))


def _cuts(cases: Iterable[CaseCalibration]) -> list[object]:
    return [(c.id, c.threshold, c.likely, c.strong, c.experimental, c.rare) for c in cases]


def _showing(cases: Iterable[CaseCalibration]) -> list[object]:
    return [(c.odds, c.shown_from) for c in cases]


def case_file(case_id: int) -> str:
    return f"case-{case_id}.safetensors"


def load_model(
    folder: str | os.PathLike[str] | None = None, runtime: Runtime = USUAL_RUNTIME
) -> Model:
    """Read the given folder, or the default one for English."""
    path = default_folder() if folder is None else Path(folder)
    manifest = load_manifest(path)
    with _reading(path):
        weights = {name: (path / name).read_bytes() for name in weight_files(manifest)}
        model = Model(manifest, weights, path, runtime)
        _check_weights(model)
    return model


def load_manifest(folder: Path) -> Manifest:
    with _reading(folder):
        return decode_manifest((folder / MANIFEST).read_bytes(), folder / MANIFEST)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ModelError(
            f"{path} is not a model folder ({error.strerror}: {error.filename}). "
            "Give a folder that `smallprint train` wrote."
        ) from error
    except (SafetensorError, KeyError, ValueError) as error:
        raise ModelError(f"The weights in {path} are damaged: {error}. Copy it again.") from error


def default_folders() -> list[Path]:
    """Return the folders in order of preference. A language is read by the first that lists it.

    They are the promoted models from the last back, `SMALLPRINT_MODEL`, the user's own in
    `SMALLPRINT_HOME`, and the packaged ones.
    """
    own = (home_folder() / name for name in ("model", MULTILINGUAL_FOLDER))
    multilingual = PACKAGED_MODEL.with_name(MULTILINGUAL_FOLDER)
    promoted = promoted_folders()
    # The model in use must be there, but a user may have deleted those that it replaced.
    return [
        *promoted[:1],
        *filter(Path.exists, promoted[1:]),
        *filter(None, [configured_model()]),
        *filter(Path.exists, [*own, PACKAGED_MODEL, multilingual]),
    ]


def default_folder() -> Path:
    """Return the folder of the default model for English."""
    english = (each for each in default_folders() if ENGLISH in load_manifest(each).reads)
    return next(english, PACKAGED_MODEL)


def weight_files(manifest: Manifest) -> list[str]:
    if manifest.scorer == "joint":
        return [
            ENCODER,
            WORDS,
            *([CONTEXT_ENCODER, CONTEXT_WORDS] if manifest.second_stage else []),
        ]
    return [case_file(case.id) for case in manifest.cases]


def _check_weights(model: Model) -> None:
    if model.manifest.scorer == "per-case":
        for name, content in model.weights.items():
            if "prefilter.threshold" not in load(content):
                raise ValueError(f"{name} has no prefilter")
        return
    encoder, words = load(model.weights[ENCODER]), load(model.weights[WORDS])
    cases, base = len(model.manifest.cases), model.manifest.base
    if not set(base.kept_layers) <= set(range(base.layers)):
        raise ValueError("the manifest keeps a layer that the base encoder lacks")
    outputs = [encoder["claim.bias"], encoder["denial.bias"], words["bias"]]
    if model.manifest.second_stage:
        outputs.append(load(model.weights[CONTEXT_ENCODER])["claim.bias"])
        outputs.append(load(model.weights[CONTEXT_WORDS])["groups"])
    if set(map(len, outputs)) != {cases}:
        raise ValueError(f"they do not have one output for each of the manifest's {cases} Cases")
