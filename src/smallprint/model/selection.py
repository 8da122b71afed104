"""Choose the model that reads each language."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from smallprint.model.folder import Model, default_folders, load_manifest, load_model
from smallprint.model.manifest import Manifest
from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.text.language import ENGLISH

ModelSource = Model | str | os.PathLike[str]
GivenModels = ModelSource | Sequence[ModelSource] | None


class _Candidate:
    """A model whose files are read only when they are needed."""

    def __init__(self, source: ModelSource, runtime: Runtime) -> None:
        self._source, self._runtime = source, runtime

    @cached_property
    def manifest(self) -> Manifest:
        source = self._source
        return source.manifest if isinstance(source, Model) else load_manifest(Path(source))

    @cached_property
    def model(self) -> Model:
        source = self._source
        return source if isinstance(source, Model) else load_model(source, self._runtime)


class Models(Mapping[str, Model]):
    """The model for each language's code.

    Each given folder replaces the default models, and any folder given before it, for the languages
    that its manifest lists. Models that are given already loaded are being trained or measured, so
    no default joins them, except one for English if they lack it.
    """

    def __init__(self, given: GivenModels = None, runtime: Runtime = USUAL_RUNTIME) -> None:
        sources = [given] if isinstance(given, Model | str | os.PathLike) else list(given or ())
        self._runtime = runtime
        self._closed = any(isinstance(source, Model) for source in sources)
        # A folder that was named is read at once, so that a mistake in it is reported at once.
        self._given = [_Candidate(_loaded(source, runtime), runtime) for source in sources[::-1]]

    def __getitem__(self, language: str) -> Model:
        return self._choose(language).model

    def __contains__(self, language: object) -> bool:
        return any(language in each.manifest.reads for each in self._candidates(language))

    def __iter__(self) -> Iterator[str]:
        listed = (code for each in self._candidates(None) for code in each.manifest.reads)
        return iter(dict.fromkeys([ENGLISH, *listed]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @property
    def given_languages(self) -> list[str]:
        return [language for each in self._given for language in each.manifest.reads]

    def manifest(self, language: str) -> Manifest:
        """This reads no weights."""
        return self._choose(language).manifest

    def _choose(self, language: str) -> _Candidate:
        for candidate in self._candidates(language):
            if language in candidate.manifest.reads:
                return candidate
        raise KeyError(language)

    def _candidates(self, language: object) -> Iterator[_Candidate]:
        yield from self._given
        if language == ENGLISH or not self._closed:
            yield from self._defaults

    @cached_property
    def _defaults(self) -> list[_Candidate]:
        return [_Candidate(folder, self._runtime) for folder in default_folders()]


def _loaded(source: ModelSource, runtime: Runtime) -> Model:
    return source if isinstance(source, Model) else load_model(source, runtime)
