"""Train the multilingual model, stage by stage. Checkpoints let a stopped run resume."""

import logging
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace
from sklearn.metrics import average_precision_score

from smallprint.analysis.engine import Engine
from smallprint.analysis.searches import load_search
from smallprint.batching import Track
from smallprint.corpus.editions import read_editions
from smallprint.corpus.present_day import load_corpora
from smallprint.corpus.reading import TRAIN, VALIDATION, Corpus
from smallprint.model.building import built_encoder
from smallprint.model.encoder import Encoder, load_tokenizer
from smallprint.model.folder import ENCODER, WORDS, Model
from smallprint.model.hub import describe_base, fetch_tokenizer
from smallprint.model.manifest import CaseCalibration, Language, Manifest, Mix
from smallprint.text.language import ENGLISH
from smallprint.training.data.judgments import with_packaged_judgments
from smallprint.training.data.spans import FIRST_POSITIVE
from smallprint.training.multilingual import lessons
from smallprint.training.multilingual.calibration import calibrate_languages
from smallprint.training.multilingual.documents import corpora_by_language, reserved_services
from smallprint.training.multilingual.encoder import LowerLayers, TopLayersFit
from smallprint.training.multilingual.held_out import Examiner, Trial
from smallprint.training.multilingual.measuring import language_figures
from smallprint.training.multilingual.targets import Course, make_course
from smallprint.training.multilingual.teacher import Teacher
from smallprint.training.multilingual.words import unread_sentences, word_dataset
from smallprint.training.multilingual.written import translated_clauses
from smallprint.training.recipe import Recipe
from smallprint.training.run_record import new_version
from smallprint.training.stages.checkpoints import kept_or_made
from smallprint.training.stages.words import fit_word_model
from smallprint.training.tracking import Tracker

_log = logging.getLogger(__name__)


class MultilingualTraining:
    """Each stage takes the model so far, and returns it with one more part fitted."""

    def __init__(
        self,
        folders: Sequence[Path],
        teacher: Engine,
        recipe: Recipe,
        checkpoints: Path,
        tracker: Tracker,
        track: Track,
    ) -> None:
        self._folders, self._teacher, self._catalogue = folders, teacher, teacher.catalogue
        self._recipe, self._own = recipe, recipe.multilingual
        self._checkpoints, self._tracker, self._track = checkpoints, tracker, track
        self._case_ids = [case.id for case in teacher.model.manifest.cases]
        self._base = replace(describe_base(self._own.base), latin_only=self._own.latin_only)
        self._training: dict[str, Corpus] = {}
        self._reserved: dict[str, Corpus] = {}
        for language, corpus in self._corpora(TRAIN).items():
            reserved = reserved_services(corpus, self._own.reserved_share)
            self._training[language] = corpus.without(reserved)
            self._reserved[language] = corpus.only(reserved)
        clauses = [each for each in translated_clauses() if each.case_id in self._case_ids]
        share = self._own.held_out_share
        self._clauses = [clause for clause in clauses if not clause.is_held_out(share)]
        self._held_out_clauses = [clause for clause in clauses if clause.is_held_out(share)]

    def run(self) -> Model:
        model = self._empty_model()
        self._tracker.start(model.manifest.training, self._recipe)
        for stage in (self._fit_encoder, self._fit_words, self._calibrate, self._measure):
            model = stage(model)
        return model

    def _empty_model(self) -> Model:
        cases = [CaseCalibration(id) for id in self._case_ids]
        teacher = self._teacher.model
        trained_on = {id for corpus in self._training.values() for id in corpus.services}
        manifest = Manifest(
            version=new_version(),
            base=self._base,
            max_tokens=self._recipe.encoder.max_tokens,
            mix=Mix(**msgspec.to_builtins(self._own.mix)),
            grade_coverage=self._recipe.probability.grade_coverage,
            training={"teacher": teacher.version, "seed": self._recipe.seed},
            cases=cases,
            languages={language: Language(cases=cases) for language in self._own.languages},
            trained_on_services=sorted(trained_on.union(teacher.manifest.trained_on_services)),
        )
        return Model(manifest, {})

    def _fit_encoder(self, model: Model) -> Model:
        def fit() -> bytes:
            lower, encoder = LowerLayers(self._base, self._own.trained_layers), b""
            where = (self._recipe, self._checkpoints, self._tracker)

            def judge(top: bytes) -> float:
                return self._judge(model, lower.under(top))

            for plan in self._own.passes:
                _log.info('Starting the pass "%s".', plan.name)
                one_pass = TopLayersFit(self._course, lower, plan, encoder, *where)
                encoder = one_pass.run(judge, self._track).encoder
            return lower.under(encoder)

        return model.with_weights(ENCODER, kept_or_made(self._checkpoints / ENCODER, fit))

    def _fit_words(self, model: Model) -> Model:
        def fit() -> bytes:
            seed = self._recipe.seed
            unread = unread_sentences(self._training, self._own.unread_sentences, seed)
            dataset = word_dataset(self._course, unread, self._case_ids)
            return fit_word_model(dataset, self._own.words, seed, self._track)

        return model.with_weights(WORDS, kept_or_made(self._checkpoints / WORDS, fit))

    def _calibrate(self, model: Model) -> Model:
        _log.info("Calibrating each language.")
        english = self._teacher.model.manifest.cases
        languages = calibrate_languages(self._trials(model), english, self._catalogue, self._recipe)
        return model.with_manifest(languages=languages)

    def _measure(self, model: Model) -> Model:
        figures = language_figures(model, self._teacher, self._folders, VALIDATION, self._track)
        languages = {
            code: replace(own, validation=figures[code], experimental=self._misses(figures[code]))
            for code, own in model.manifest.languages.items()
        }
        return model.with_manifest(languages=languages)

    def _misses(self, figures: dict[str, dict[str, float]]) -> bool:
        """A language that could not be measured misses too."""
        own = self._own.calibration
        least = {
            "also_in_english": own.min_also_in_english,
            "found_of_english": own.min_found_of_english,
        }
        return any(figures.get(name, {}).get("share", 0) < bar for name, bar in least.items())

    def _trials(self, model: Model) -> list[Trial]:
        examiner = Examiner(load_search(model, self._catalogue), self._case_ids)
        english = with_packaged_judgments(load_corpora(self._folders, VALIDATION, self._catalogue))
        trials = examiner.judged(english, ENGLISH, "english")
        for language, corpus in (*self._corpora(VALIDATION).items(), *self._reserved.items()):
            trials += examiner.judged(corpus, language, "judged")
        for language in self._own.languages:
            trials += examiner.translated(self._held_out_clauses, language)
        for edition in read_editions(self._folders, VALIDATION, self._own.languages):
            trials += examiner.parallel(edition, self._teacher)
        return trials

    def _judge(self, model: Model, encoder: bytes) -> float:
        """Return the encoder's average precision on the written clauses that are held out."""
        texts, columns, proves = zip(
            *(
                (text, self._case_ids.index(clause.case_id), clause.kind >= FIRST_POSITIVE)
                for clause in self._held_out_clauses
                for text in clause.translations.values()
            ),
            strict=True,
        )
        with tempfile.TemporaryDirectory() as folder:
            built = built_encoder(model.with_weights(ENCODER, encoder), Path(folder))
            claims, _ = Encoder(built, model.manifest.max_tokens).logits(texts)
        return float(average_precision_score(proves, claims[np.arange(len(texts)), columns]))

    @cached_property
    def _course(self) -> Course:
        _log.info("Gathering the lessons.")
        english = with_packaged_judgments(load_corpora(self._folders, TRAIN, self._catalogue))
        every = [
            *lessons.english_lessons(english, self._own, self._recipe.seed),
            *lessons.parallel_lessons(read_editions(self._folders, TRAIN, self._own.languages)),
            *lessons.translated_lessons(self._clauses, self._own.languages),
            *(each for c in self._training.values() for each in lessons.judged_lessons(c)),
        ]
        tokenizer = load_tokenizer(fetch_tokenizer(self._base), self._recipe.encoder.max_tokens)
        teacher = Teacher(self._teacher, self._track)
        return make_course(every, self._case_ids, teacher, tokenizer, self._recipe)

    def _corpora(self, split: str) -> dict[str, Corpus]:
        return corpora_by_language(self._folders, split, self._catalogue, self._own.languages)
