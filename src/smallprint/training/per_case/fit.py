"""Fit and calibrate a per-Case model. Finished attempts are kept, so a run resumes from them."""

import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path

import msgspec
import torch
from safetensors.numpy import save

from smallprint.batching import Track
from smallprint.corpus.reading import Corpus
from smallprint.errors import CorpusError
from smallprint.files import write_atomically
from smallprint.model.arrays import Tensors
from smallprint.model.folder import Model, case_file
from smallprint.model.manifest import BaseEncoder, CaseCalibration, Manifest
from smallprint.model.per_case.classifier import MAX_TOKENS, Classifier, describe_any_base
from smallprint.model.per_case.prefilter import PREFIX, Prefilter
from smallprint.model.per_case.scorer import PerCaseScorer
from smallprint.training.calibration.cases import measure_case
from smallprint.training.calibration.thresholds import CutChooser, Cuts
from smallprint.training.data.documents import label_documents
from smallprint.training.evaluation.metrics import BETA
from smallprint.training.evaluation.outcomes import Outcome, Outcomes
from smallprint.training.evaluation.summary import summarise
from smallprint.training.hardware import training_device
from smallprint.training.per_case.attempt import fit_adapter
from smallprint.training.per_case.data import CaseData
from smallprint.training.per_case.judge import Judge, best_cut
from smallprint.training.per_case.prefilter_fit import fit_prefilter
from smallprint.training.recipe import CalibrationRecipe, Recipe
from smallprint.training.run_record import data_sha256, new_version, services_marked
from smallprint.training.tracking import Tracker

# Cross-validating a prefilter takes two different quotes.
_FEWEST_POSITIVES = 2
_log = logging.getLogger(__name__)


class PerCaseFit:
    def __init__(
        self,
        training: Corpus,
        validation: Corpus,
        recipe: Recipe,
        checkpoints: Path,
        tracker: Tracker,
        track: Track,
    ) -> None:
        self._recipe, self._checkpoints = recipe, checkpoints
        self._tracker, self._track = tracker, track
        self._trained_on, self._calibrated_on = services_marked(training), validation.services
        _log.info("Building the span datasets.")
        self._training = CaseData(training, recipe)
        self._validation = CaseData(validation, recipe)
        self._documents = label_documents(validation)

    def run(self) -> Model:
        spans = {id: self._training.spans(id) for id in self._case_ids()}
        base = describe_any_base(self._recipe.per_case.base)
        run = msgspec.to_builtins(self._recipe.per_case) | {
            "seed": self._recipe.seed,
            "cases": list(spans),
            "base_revision": base.revision,
            "spans": sum(map(len, spans.values())),
            "data_sha256": data_sha256(spans),
        }
        self._tracker.start(run, self._recipe)
        weights, outcomes = {}, {}
        for id in spans:
            weights[case_file(id)], outcomes[id] = self._best_attempt(id, base)
        manifest = Manifest(
            scorer="per-case",
            version=new_version(),
            base=base,
            max_tokens=MAX_TOKENS,
            grade_level="possible",
            training=run,
            cases=_calibrate(outcomes, self._recipe.calibration),
            trained_on_services=self._trained_on,
            calibrated_on_services=sorted(self._calibrated_on),
        )
        summary = summarise(outcomes, manifest)
        return Model(msgspec.structs.replace(manifest, validation=summary), weights)

    def _case_ids(self) -> list[int]:
        positives, asked = self._training.positives, sorted(set(self._recipe.per_case.cases))
        validated = {id for labels in self._documents for id in labels.positive}
        for id in asked:
            quotes = sum(self._training.spans(id).values()) if positives[id] else 0
            if quotes < _FEWEST_POSITIVES or id not in validated:
                raise CorpusError(
                    f"Case {id} needs at least {_FEWEST_POSITIVES} different approved English "
                    "quotes in the training services, and 1 in the validation services."
                )
        least = self._recipe.per_case.min_positives
        common = sorted(id for id, count in positives.items() if count >= least)
        if not asked and (unvalidated := [id for id in common if id not in validated]):
            _log.info("Leaving out Cases with no positive for validation: %s", unvalidated)
        if chosen := asked or [id for id in common if id in validated]:
            return chosen
        raise CorpusError(
            f"No Case has {least} approved English quotes in the training services and "
            "one in the validation services. Name the Cases to train with --case."
        )

    def _best_attempt(self, case_id: int, base: BaseEncoder) -> tuple[bytes, list[Outcome]]:
        recipe = self._recipe
        prefilter = cache(
            lambda: fit_prefilter(self._training.prefilter_spans(case_id), recipe.prefilter, 0)
        )
        attempts = []
        for seed in range(recipe.seed, recipe.seed + recipe.per_case.restarts):
            weights = self._checkpoints / f"case-{case_id}-seed-{seed}.safetensors"
            scores = weights.with_suffix(".json")
            if scores.exists():
                _log.info("Case %d, seed %d: already trained.", case_id, seed)
            else:
                content, outcomes = self._attempt(case_id, seed, base, prefilter)
                write_atomically(weights, content)
                write_atomically(scores, msgspec.json.encode(outcomes))
            outcomes = msgspec.json.decode(scores.read_bytes(), type=list[Outcome])
            attempts.append((weights.read_bytes(), outcomes))
        return max(attempts, key=lambda attempt: best_cut(attempt[1], beta=1)[0])

    def _attempt(
        self, case_id: int, seed: int, base: BaseEncoder, prefilter: Callable[[], Tensors]
    ) -> tuple[bytes, list[Outcome]]:
        torch.manual_seed(seed)
        classifier = Classifier(base, training_device().type)
        _log.info("Case %d, seed %d: training on %s.", case_id, seed, classifier.device)
        judge = Judge(
            classifier,
            Prefilter(prefilter()),
            case_id,
            self._validation,
            self._documents,
            self._recipe.per_case.documents_of_each_label,
        )
        spans, curve = self._training.spans(case_id), self._tracker.curve(case_id, seed)
        adapter = fit_adapter(
            classifier, spans, judge, self._recipe.per_case, curve, self._tracker, self._track
        )
        content = save(adapter | {PREFIX + name: value for name, value in prefilter().items()})
        # Thresholds come from the scorer that users run.
        outcomes = judge.outcomes(PerCaseScorer(classifier, {case_id: content}))
        self._tracker.save()
        return content, outcomes


def _calibrate(outcomes: Outcomes, recipe: CalibrationRecipe) -> list[CaseCalibration]:
    """The threshold is Docbot's. It has no levels, so those are chosen as for any model."""
    chooser, cases = CutChooser(outcomes, recipe), []
    for id, rows in outcomes.items():
        threshold, levels = best_cut(rows, BETA)[1], chooser.choose(id)
        cuts = Cuts(threshold, max(threshold, levels.likely), max(threshold, levels.strong))
        cases.append(measure_case(CaseCalibration(id), cuts, recipe, rows))
    return cases
