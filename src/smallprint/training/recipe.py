"""The recipe: every number that decides a training run.

The values, and the reasons for them, are in `recipe.toml` beside this file.
"""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from smallprint.cases import Rating
from smallprint.errors import SmallprintError
from smallprint.model.manifest import SecondStage

_PACKAGED = Path(__file__).with_suffix(".toml")

Count = Annotated[int, Meta(gt=0)]
Share = Annotated[float, Meta(ge=0, le=1)]


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class SpansRecipe(_Section, frozen=True):
    reserved_share: Share
    max_flip_chars: Count
    judgments: tuple[str, ...]


class NegativesRecipe(_Section, frozen=True):
    same_topic_per_positive: Count
    windows_per_positive_document: Count
    reviewed_windows_per_positive: Count


class WordsRecipe(_Section, frozen=True):
    stem_length: Count
    damping: float
    min_spans_per_term: Count
    weights_per_case: Count
    inverse_penalty: float
    tolerance: float
    intercept_scaling: float
    share_of_positives: Share
    share_of_unread: Share
    weights: dict[str, float]


class LookAlikesRecipe(_Section, frozen=True):
    pool_sentences: Count
    positives_per_case: Count
    per_case: Count
    missed_positive_logit: float


class ExamplesRecipe(_Section, frozen=True):
    missed_positive_logit: float
    unread_per_positive: float
    share_of_flips: Share
    share_of_look_alikes: Share
    share_of_long_positives: Share
    words_in_a_clause: Count
    batches_sorted_together: Count
    claim_weights: dict[str, float]
    denial_weights: dict[str, float]


class EncoderRecipe(_Section, frozen=True):
    base: str
    epochs: Count
    restarts: Count
    patience: Count
    noise: float
    batch_size: Count
    max_tokens: Count
    learning_rate: float
    warm_up_share: Share
    weight_decay: float
    max_gradient_norm: float
    lora_rank: Count
    lora_alpha: Count
    first_claim_bias: float
    frozen_spans: Count
    frozen_epochs: Count
    frozen_batch_size: Count
    frozen_learning_rate: float
    steps_per_checkpoint: Count
    layers: Count | None = None
    start_from: str | None = None


class Schedule(_Section, frozen=True):
    epochs: Count
    learning_rate: float


class DistillationRecipe(_Section, frozen=True):
    rank_factor: Count
    learning_rate: float
    weight_of_labels: float
    temperature: float
    near_logit: float
    weight_of_near_denials: float


class SplicesRecipe(_Section, frozen=True):
    per_written_sentence: Count
    tries_for_each: Count
    share_within_a_case: Share
    share_of_the_rest: Share
    learning_rate: float
    weight_of_near_denials: float


class MixRecipe(_Section, frozen=True):
    encoder: float
    words: float
    veto: float
    encode_from: float


class ExcerptsRecipe(_Section, frozen=True):
    held_out_share: Share
    grafts_per_pair: int


class ContextWordsRecipe(_Section, frozen=True):
    min_excerpts_per_feature: Count
    features: Count
    inverse_penalty: float
    tolerance: float
    support_weights: dict[str, float]
    reversal_weights: dict[str, float]


class ContextEncoderRecipe(Schedule, frozen=True):
    shares: dict[str, Share]
    claim_weights: dict[str, float]
    reversal_weights: dict[str, float]


class ProbabilityRecipe(_Section, frozen=True):
    source_weights: dict[str, float]
    mix_penalty: float
    offset_penalty: float
    lowest_logit: float
    shown_from: dict[Rating, Share]
    min_shown: float
    min_precision: Share
    grade_coverage: Share


class CalibrationRecipe(_Section, frozen=True):
    likely_precision: Share
    strong_precision: Share
    lowest_cut: float
    highest_cut: float
    smoothing: float
    prior_positives: Count
    prior_findings: Count
    prior_sentences: Count
    cost_of_a_look_alike: float
    min_f_score: float
    precise_from: float
    min_f_score_if_precise: float
    min_positives: Count
    min_negatives: Count


class PassRecipe(Schedule, frozen=True):
    name: str
    shares: dict[str, Share]


class LanguageCalibrationRecipe(_Section, frozen=True):
    source_weights: dict[str, float]
    found_from: Share
    shown_from: Share
    likely_from: Share
    strong_from: Share
    min_also_in_english: Share
    min_found_of_english: Share


class MultilingualRecipe(_Section, frozen=True):
    languages: tuple[str, ...]
    base: str
    latin_only: bool
    trained_layers: Count
    lora_rank: Count
    positives: Count
    negatives: Count
    ordinary: Count
    max_chars: Count
    held_out_share: Share
    teacher_logits: tuple[float, float]
    temperature: float
    label_logit: float
    weight_of_labels: float
    reserved_share: Share
    words: WordsRecipe
    unread_sentences: Count
    mix: MixRecipe
    calibration: LanguageCalibrationRecipe
    passes: Annotated[list[PassRecipe], Meta(min_length=1)]


class PerCaseRecipe(_Section, frozen=True):
    base: str
    cases: tuple[int, ...]
    min_positives: Count
    epochs: Count
    restarts: Count
    patience: Count
    steps_per_evaluation: Count
    evaluations_per_document_check: Count
    documents_of_each_label: Count
    batch_size: Count
    learning_rate: float
    max_gradient_norm: float
    max_steps: Count | None = None


class PrefilterRecipe(_Section, frozen=True):
    documents: Count
    sentences_per_document: Count
    min_points: Count
    folds: Count
    min_spans_per_term: Count
    max_share_of_spans: Share
    deviations_below_mean: float


class Recipe(_Section, frozen=True):
    seed: Annotated[int, Meta(ge=0)]
    spans: SpansRecipe
    negatives: NegativesRecipe
    words: WordsRecipe
    look_alikes: LookAlikesRecipe
    examples: ExamplesRecipe
    encoder: EncoderRecipe
    continuation: Schedule
    distillation: DistillationRecipe
    splices: SplicesRecipe
    mix: MixRecipe
    excerpts: ExcerptsRecipe
    context_words: ContextWordsRecipe
    context_encoder: ContextEncoderRecipe
    second_stage: SecondStage
    probability: ProbabilityRecipe
    calibration: CalibrationRecipe
    multilingual: MultilingualRecipe
    per_case: PerCaseRecipe
    prefilter: PrefilterRecipe


def load_recipe(file: Path | None = None, **changes: Any) -> Recipe:
    """Return the packaged recipe, changed first by the file and then by the keyword arguments.

    A change to a section names only its own keys, as in `encoder={"epochs": 1}`.
    """
    values = tomllib.loads(_PACKAGED.read_text("utf-8"))
    try:
        if file:
            values = _changed(values, tomllib.loads(file.read_text("utf-8-sig")))
        return msgspec.convert(_changed(values, changes), Recipe)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, msgspec.ValidationError) as error:
        raise SmallprintError(f"{file or 'The recipe'} is not a valid recipe: {error}.") from error


def _changed(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply the changes to a copy. None means that an option was not given, and is skipped."""
    changed = dict(values)
    for key, change in changes.items():
        if isinstance(change, Mapping) and isinstance(values.get(key), Mapping):
            changed[key] = _changed(values[key], change)
        elif change is not None:
            changed[key] = change
    return changed
