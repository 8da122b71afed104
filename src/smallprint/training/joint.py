"""Train the joint model, stage by stage. Slow stages keep checkpoints, so a run can resume."""

import logging
import tempfile
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import msgspec
from safetensors.numpy import load

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.corpus.reading import Corpus
from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import ENCODER, WORDS, Model
from smallprint.model.hub import describe_base, fetch_tokenizer
from smallprint.model.manifest import CaseCalibration, Manifest, Mix
from smallprint.model.words import WordModel
from smallprint.training.calibration.cases import HeldOut, calibrate
from smallprint.training.data.documents import benchmark_labels
from smallprint.training.data.examples import Examples, make_examples
from smallprint.training.data.judgments import with_packaged_judgments
from smallprint.training.data.reserved_services import reserve_services
from smallprint.training.data.span_dataset import build_span_dataset
from smallprint.training.data.spans import Kind
from smallprint.training.data.splices import with_splices
from smallprint.training.evaluation.metrics import mean_average_precision
from smallprint.training.evaluation.outcomes import document_outcomes, score_documents
from smallprint.training.recipe import Recipe
from smallprint.training.run_record import data_sha256, new_version, services_marked
from smallprint.training.second_stage import SecondStageTraining
from smallprint.training.stages.checkpoints import kept_or_made
from smallprint.training.stages.continuation import ContinuedFit, starting_model
from smallprint.training.stages.distillation import Distillation, SplicePass, with_fewer_layers
from smallprint.training.stages.encoder import Attempt, EncoderFit
from smallprint.training.stages.look_alikes import Embedder, mine_look_alikes
from smallprint.training.stages.words import fit_word_model
from smallprint.training.tracking import Tracker

_log = logging.getLogger(__name__)


class JointTraining:
    """Each stage takes the model so far, and returns it with one more part fitted."""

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
        training, reserved = reserve_services(training, recipe.spans.reserved_share)
        self._training, self._reserved, self._validation = map(
            with_packaged_judgments, (training, reserved, validation)
        )
        _log.info("Building the span dataset.")
        self._first_stage_corpus = with_packaged_judgments(training, recipe.spans.judgments)
        self._dataset = build_span_dataset(self._first_stage_corpus, recipe)
        self._documents = benchmark_labels(self._validation)
        folder = recipe.encoder.start_from
        self._start = starting_model(folder, self._dataset.case_ids) if folder else None
        self._base = (
            self._start.manifest.base if self._start else describe_base(recipe.encoder.base)
        )
        self._tokenizer = load_tokenizer(fetch_tokenizer(self._base), recipe.encoder.max_tokens)

    def run(self) -> Model:
        stages = (
            self._fit_words,
            self._mine_look_alikes,
            *([self._continue_encoder] if self._start else [self._fit_encoder, self._distil]),
            self._fit_context_words,
            self._fit_context_encoder,
            self._calibrate_probabilities,
            self._calibrate_thresholds,
        )
        model = self._empty_model()
        self._tracker.start(model.manifest.training, self._recipe)
        for stage in stages:
            model = stage(model)
        return model

    def _empty_model(self) -> Model:
        settings = msgspec.to_builtins(self._recipe.encoder) | {
            "seed": self._recipe.seed,
            "base_revision": self._base.revision,
            "start_from": self._start and self._start.version,
            "spans": len(self._dataset.labels),
            "data_sha256": data_sha256(self._dataset.labels),
        }
        inherited = self._start.manifest.trained_on_services if self._start else []
        manifest = Manifest(
            version=new_version(),
            base=self._base,
            max_tokens=self._recipe.encoder.max_tokens,
            mix=Mix(**msgspec.to_builtins(self._recipe.mix)),
            training=settings,
            cases=[CaseCalibration(case_id) for case_id in self._dataset.case_ids],
            trained_on_services=sorted({*services_marked(self._training), *inherited}),
        )
        return Model(manifest, {})

    def _fit_words(self, model: Model) -> Model:
        recipe = self._recipe
        fit = partial(fit_word_model, self._dataset, recipe.words, recipe.seed, self._track)
        words = kept_or_made(self._checkpoints / WORDS, fit)
        self._words = WordModel(**load(words))
        return model.with_weights(WORDS, words)

    def _mine_look_alikes(self, model: Model) -> Model:
        """This stage adds hard negatives to the dataset, and leaves the model as it is."""

        def mine() -> bytes:
            _log.info("Mining hard negatives.")
            embed, recipe = Embedder(self._base, self._tokenizer), self._recipe
            return msgspec.json.encode(
                mine_look_alikes(
                    self._first_stage_corpus,
                    self._dataset,
                    self._words,
                    embed,
                    recipe.look_alikes,
                    recipe.seed,
                )
            )

        mined = kept_or_made(self._checkpoints / "look-alikes.json", mine)
        for case_id, texts in msgspec.json.decode(mined, type=dict[int, list[str]]).items():
            for text in texts:
                self._dataset.add(text, case_id, Kind.LOOK_ALIKE)
        return model

    def _fit_encoder(self, model: Model) -> Model:
        """Keep the best epoch of the best attempt."""
        recipe, first = self._recipe.encoder, self._recipe.seed
        attempts = [
            self._fit(
                EncoderFit(
                    self._examples, self._base, recipe, seed, self._checkpoints, self._tracker
                ),
                model,
            )
            for seed in range(first, first + recipe.restarts)
        ]
        best = max(attempts, key=lambda attempt: max(attempt.qualities))
        figures = {"validation_ap_by_epoch": [_rounded(a.qualities) for a in attempts]}
        model = model.with_manifest(training=model.manifest.training | figures)
        return model.with_weights(ENCODER, best.encoder)

    def _continue_encoder(self, model: Model) -> Model:
        assert self._start, "the stage runs only then"
        recipe, where = self._recipe, (self._checkpoints, self._tracker)
        fit = ContinuedFit(self._examples, self._start, recipe, recipe.continuation, *where)
        attempt = self._fit(fit, model)
        figures = {"validation_ap_by_epoch": [_rounded(attempt.qualities)]}
        model = model.with_manifest(training=model.manifest.training | figures)
        return model.with_weights(ENCODER, attempt.encoder)

    def _distil(self, teacher: Model) -> Model:
        """Distil the encoder into fewer layers, first on real spans and then on splices."""
        recipe = self._recipe
        if not (student := with_fewer_layers(self._base, recipe.encoder.layers)):
            return teacher
        _log.info("Distilling it into %d layers.", len(student.kept_layers))
        model = teacher.with_manifest(base=student)
        lesson = (teacher, student, recipe, self._checkpoints, self._tracker)
        distilled = self._fit(Distillation(self._examples, *lesson), model)
        splices = with_splices(self._examples, self._tokenizer, recipe.splices, recipe.seed)
        spliced = self._fit(SplicePass(splices, *lesson, distilled.encoder), model)
        figures = {"distilled_ap_by_epoch": _rounded(distilled.qualities)}
        model = model.with_manifest(training=model.manifest.training | figures)
        return model.with_weights(ENCODER, spliced.encoder)

    def _fit_context_words(self, model: Model) -> Model:
        return self._second_stage.fit_words(model)

    def _fit_context_encoder(self, model: Model) -> Model:
        return self._second_stage.fit_encoder(model, self._tokenizer, self._tracker, self._track)

    def _calibrate_probabilities(self, model: Model) -> Model:
        return self._second_stage.calibrate(model)

    def _calibrate_thresholds(self, model: Model) -> Model:
        held = HeldOut(self._validation, self._reserved, self._dataset.labels.keys())
        engine = Engine(model, catalogue=self._training.catalogue)
        manifest = calibrate(engine, held, self._recipe.calibration, self._track)
        return replace(model, manifest=manifest)

    @cached_property
    def _second_stage(self) -> SecondStageTraining:
        held_out = [self._validation, self._reserved]
        return SecondStageTraining(
            self._training, held_out, self._dataset.case_ids, self._recipe, self._checkpoints
        )

    @cached_property
    def _examples(self) -> Examples:
        max_tokens, recipe = self._recipe.encoder.max_tokens, self._recipe.examples
        return make_examples(self._dataset, self._words, self._tokenizer, max_tokens, recipe)

    def _fit(self, fit: EncoderFit, model: Model) -> Attempt:
        """Run the fit, and score each epoch's encoder in `model` on the validation documents."""

        def judge(encoder: bytes) -> float:
            with tempfile.TemporaryDirectory() as folder:
                engine = Engine(
                    model.with_weights(ENCODER, encoder),
                    catalogue=self._training.catalogue,
                    build_folder=Path(folder),
                )
                scored = score_documents(engine, self._validation, self._documents, self._track)
            return mean_average_precision(document_outcomes(self._documents, scored))

        return fit.run(judge, self._track)


def _rounded(qualities: list[float]) -> list[float]:
    return [round(quality, 4) for quality in qualities]
