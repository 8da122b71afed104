"""Give a model its second stage. The first stage must be finished."""

import logging
import random
import tempfile
from pathlib import Path

import msgspec
import numpy as np
from sklearn.metrics import average_precision_score
from tokenizers import Tokenizer

from smallprint.analysis.engine import Engine
from smallprint.analysis.second_stage import SearchInContext
from smallprint.batching import Track
from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.corpus.reading import Corpus
from smallprint.model.building import built_encoder
from smallprint.model.folder import CONTEXT_ENCODER, CONTEXT_WORDS, Model
from smallprint.model.second_stage.encoder import ContextEncoder
from smallprint.training.calibration.second_stage import (
    held_out_candidates,
    with_fitted_mix,
    with_odds,
)
from smallprint.training.data.excerpts import (
    context_pairs,
    grafted_excerpts,
    real_excerpts,
    written_context_excerpts,
    written_pair_excerpts,
)
from smallprint.training.recipe import Recipe
from smallprint.training.run_record import data_sha256
from smallprint.training.stages.checkpoints import kept_or_made
from smallprint.training.stages.context_encoder import ContextEncoderFit
from smallprint.training.stages.context_words import fit_context_words
from smallprint.training.tracking import Tracker

_log = logging.getLogger(__name__)


class SecondStageTraining:
    """Its checkpoints are named by a hash of their inputs, so new labels make only these again."""

    def __init__(
        self,
        training: Corpus,
        held_out: list[Corpus],
        case_ids: list[int],
        recipe: Recipe,
        checkpoints: Path,
    ) -> None:
        _log.info("Building the excerpt dataset.")
        self._recipe, self._checkpoints, self._catalogue = recipe, checkpoints, training.catalogue
        pairs, real = context_pairs(set(case_ids)), real_excerpts(training, set(case_ids))
        random.Random(recipe.seed).shuffle(pairs)
        kept_back = round(recipe.excerpts.held_out_share * len(pairs))
        self._excerpts = [
            *real,
            *written_pair_excerpts(set(case_ids)),
            *written_context_excerpts(pairs[kept_back:]),
            *grafted_excerpts(
                pairs[kept_back:], real, recipe.excerpts.grafts_per_pair, recipe.seed
            ),
        ]
        self._held_out = [
            *(each for corpus in held_out for each in real_excerpts(corpus, set(case_ids))),
            *written_context_excerpts(pairs[:kept_back]),
        ]
        self.data_sha256 = data_sha256(
            [(e.excerpt, e.case_id, e.kind, e.source) for e in self._excerpts]
        )

    def fit_words(self, model: Model) -> Model:
        _log.info("Fitting the context words model.")
        groups = {
            case.id: RATINGS_WORST_FIRST.index(self._catalogue[case.id].rating)
            for case in model.manifest.cases
        }
        recipe = self._recipe.context_words
        path = self._folder_for(recipe) / CONTEXT_WORDS
        words = kept_or_made(path, lambda: fit_context_words(self._excerpts, groups, recipe))
        figures = {"excerpts": len(self._excerpts), "excerpts_sha256": self.data_sha256}
        model = model.with_manifest(training=model.manifest.training | figures)
        return model.with_weights(CONTEXT_WORDS, words)

    def fit_encoder(
        self, model: Model, tokenizer: Tokenizer, tracker: Tracker, track: Track
    ) -> Model:
        recipe, stage = self._recipe, self._recipe.second_stage
        columns = {case.id: column for column, case in enumerate(model.manifest.cases)}
        weights = recipe.probability.source_weights
        judged = [e for e in self._held_out if e.source in ("in_context", "written_context")]

        def judge(weights_file: bytes) -> float:
            with tempfile.TemporaryDirectory() as folder:
                trained = model.with_weights(CONTEXT_ENCODER, weights_file)
                built = built_encoder(trained, Path(folder), name=CONTEXT_ENCODER)
                claims, _ = ContextEncoder(built, stage).logits([each.excerpt for each in judged])
            own = claims[np.arange(len(judged)), [columns[each.case_id] for each in judged]]
            trust = [weights[each.source] for each in judged]
            return float(
                average_precision_score([e.supports for e in judged], own, sample_weight=trust)
            )

        folder = self._folder_for(
            recipe.context_encoder, stage.quote_tokens, stage.after_tokens, stage.above_tokens
        )
        attempt = ContextEncoderFit(self._excerpts, model, tokenizer, recipe, folder, tracker).run(
            judge, track
        )
        figures = {"context_ap_by_epoch": [round(quality, 4) for quality in attempt.qualities]}
        model = model.with_manifest(second_stage=stage, training=model.manifest.training | figures)
        return model.with_weights(CONTEXT_ENCODER, attempt.encoder)

    def calibrate(self, model: Model) -> Model:
        _log.info("Calibrating the second stage.")
        search, recipe = Engine(model, catalogue=self._catalogue).load(), self._recipe.probability
        assert isinstance(search, SearchInContext), "the stage before this one added it"
        held, scorer = held_out_candidates(search, self._held_out, recipe), search.second
        scorer.stage = with_fitted_mix(scorer.stage, held, recipe)
        scorer.skim(held.candidates)
        scorer.read([each for each in held.candidates if each.needs_reading], held.readings)
        return model.with_manifest(
            second_stage=scorer.stage,
            cases=with_odds(model.manifest.cases, held, self._catalogue, recipe),
            grade_coverage=recipe.grade_coverage,
        )

    def _folder_for(self, *settings: object) -> Path:
        name = data_sha256([self.data_sha256, msgspec.to_builtins(settings)])[:16]
        (folder := self._checkpoints / name).mkdir(exist_ok=True)
        return folder
