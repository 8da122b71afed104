"""Score spans with each Case's own adapter in turn, on one shared base."""

import threading
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from safetensors.numpy import load

from smallprint.model.arrays import Flags, Floats
from smallprint.model.folder import Model, case_file
from smallprint.model.per_case.classifier import Classifier
from smallprint.model.per_case.prefilter import Prefilter, count_terms


class PerCaseScorer:
    def __init__(
        self, classifier: Classifier, case_files: Mapping[int, bytes], first_pass: bool = True
    ) -> None:
        self.case_ids: Sequence[int] = list(case_files)
        self._classifier, self._files = classifier, list(case_files.values())
        self._prefilters = [Prefilter.within(load(content)) for content in self._files]
        self._first_pass = first_pass
        self._turn = threading.Lock()

    def relevance(self, texts: Sequence[str]) -> Floats:
        if not self._first_pass:
            return np.zeros((len(texts), len(self.case_ids)), np.float32)
        counted = [count_terms(text) for text in texts]
        return np.stack([prefilter.margins(counted) for prefilter in self._prefilters], axis=1)

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        logits = np.zeros((len(texts), len(self.case_ids)), np.float32)
        wanted = np.ones(logits.shape, bool) if wanted is None else wanted
        for column in np.flatnonzero(wanted.any(axis=0)):
            rows = np.flatnonzero(wanted[:, column]).tolist()
            with self._turn, torch.inference_mode():
                self._classifier.use(load(self._files[column]))
                # One span a call, because a batch's shape changes how its sums are rounded.
                for row, span in zip(
                    rows, self._classifier.tokens([texts[row] for row in rows]), strict=True
                ):
                    logits[row, column] = self._classifier.logits([span]).item()
        return logits


def load_per_case_scorer(model: Model, cores: int | None) -> PerCaseScorer:
    if cores:
        torch.set_num_threads(cores)
    files = {case.id: model.weights[case_file(case.id)] for case in model.manifest.cases}
    return PerCaseScorer(
        Classifier(model.manifest.base, model.runtime.device), files, model.runtime.first_pass
    )
