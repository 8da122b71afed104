"""The JSON manifest of a model folder, which keeps thresholds and quality with the weights."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from smallprint.cases import Rating
from smallprint.errors import ModelError
from smallprint.model.scorer import to_logit, to_score
from smallprint.report import Level
from smallprint.text.language import ENGLISH

# Format 2 gave the word model its stems and damping, the mix `veto_from` and a Case `rare`.
# Format 3 gave the base `kept_layers`.
# Format 4 made all of `base` part of the model's version. It also added the second stage,
# each Case's `odds` and `shown_from`, and `languages`.
FORMAT = 4

Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(gt=0)]
Basis = Literal["documents", "sentences"]


class BaseEncoder(Struct, frozen=True):
    """The pretrained encoder that adapters change. Only the joint scorer needs its shape."""

    name: str
    revision: str
    weights_sha256: str
    tokenizer_sha256: str
    layers: Count = 12
    attention_heads: Count = 12
    layer_norm_epsilon: float = 1e-12
    kept_layers: tuple[int, ...] = ()
    # The build leaves out the tokens of other scripts, which halves its size and loading time.
    latin_only: bool = False

    @property
    def running_layers(self) -> Sequence[int]:
        """The base layers that are run. Adapters are numbered by position in this list."""
        return self.kept_layers or range(self.layers)


class Mix(Struct, frozen=True):
    """How the encoder's and the word model's logits combine into a span's logit.

    `encoder` and `words` are the weights of the two logits. The veto is subtracted from their sum:
    it is `veto` times the amount by which the denial logit exceeds `veto_from`. A span whose word
    logits are all below `encode_from` is not encoded, and keeps its word logits.
    """

    encoder: float = 0.5
    words: float = 0.5
    veto: float = 12.0
    encode_from: float = -4.0
    veto_from: float = 0.0


class SecondStage(Struct, frozen=True):
    """How the second stage turns its signals into a candidate's final logit.

    Every candidate whose first logit reaches `floor` gets a quick logit: `quick` has the weights of
    the first logit and the context words' logit, and a bias. The context encoder also reads those
    whose quick logit is in the `unsure` band for their Case's rating. From `read_from` up, it reads
    any whose words' reversal logit reaches `suspect_from`. `full` has the weights for those that it
    reads, with its own logit third. They lose `veto` times the amount by which their reversal logit
    passes `veto_from`.
    """

    floor: float
    quick: tuple[float, float, float]
    full: tuple[float, float, float, float]
    unsure: dict[Rating, tuple[float, float]]
    read_from: float
    suspect_from: float
    veto: float
    veto_from: float
    words_share_of_reversal: Share
    quote_tokens: Count
    after_tokens: Count
    above_tokens: Count


class Quality(Struct, frozen=True):
    """Measured at the Case's threshold, on services that the model was not trained on."""

    basis: Basis
    positives: int
    negatives: int
    precision: Share
    recall: Share
    f_score: Share = msgspec.field(name="f1.5")


class CaseCalibration(Struct, frozen=True):
    id: int
    threshold: Share = 0.5
    likely: Share = 0.5
    strong: Share = 0.5
    experimental: bool = True
    quality: Quality | None = None
    rare: bool = False
    # The slope and offset that turn a logit into the log-odds that the quote proves the Case.
    odds: tuple[float, float] | None = None
    # The score from which a finding is shown. With `odds`, None means that none ever is.
    shown_from: Share | None = None

    @property
    def can_be_shown(self) -> bool:
        return not self.experimental and (not self.odds or self.shown_from is not None)

    def probability(self, score: float) -> float | None:
        if not self.odds:
            return None
        slope, offset = self.odds
        return round(to_score(slope * to_logit(score) + offset), 3)

    def is_shown(self, score: float) -> bool:
        """A model without probabilities shows what is `likely` or `strong`."""
        cut = self.shown_from if self.odds else self.likely
        return cut is not None and score >= max(cut, self.threshold)

    def strength(self, score: float) -> tuple[float, ...]:
        """Return a key that orders a Case's passages across languages, whose scores differ."""
        found, probability = score >= self.threshold, self.probability(score)
        chance = score if probability is None else probability
        return found and not self.experimental, found, self.is_shown(score), chance, score

    def level(self, score: float) -> Level | None:
        if score < self.threshold:
            return None
        if score < self.likely:
            return "possible"
        return "likely" if score < self.strong else "strong"


class Language(Struct, frozen=True, kw_only=True):
    """How a model reads one language. A language that is experimental gets no grade."""

    cases: list[CaseCalibration]
    experimental: bool = False
    validation: dict[str, Any] = {}
    test: dict[str, Any] = {}


class Manifest(Struct, frozen=True, kw_only=True):
    """The order of `cases` is the order of the outputs in the weight files.

    A model that lists no `languages` reads English, with `cases`. Otherwise it reads only those
    that it lists, each with Cases of its own, in the same order.
    """

    format: int = FORMAT
    scorer: Literal["joint", "per-case"] = "joint"
    version: str
    base: BaseEncoder
    max_tokens: Annotated[int, Meta(ge=8, le=512)]
    mix: Mix = Mix()
    second_stage: SecondStage | None = None
    grade_level: Level = "likely"
    # A grade's range is the fewest letters that together have this much of the probability.
    grade_coverage: Share = 0.9
    training: dict[str, Any] = {}
    validation: dict[str, Any] = {}
    test: dict[str, Any] = {}
    cases: Annotated[list[CaseCalibration], Meta(min_length=1)]
    languages: dict[str, Language] = {}
    trained_on_services: list[int] = []
    calibrated_on_services: list[int] = []

    def __post_init__(self) -> None:
        ids = [case.id for case in self.cases]
        for code, language in self.languages.items():
            if [case.id for case in language.cases] != ids:
                raise ValueError(f"the Cases of the language {code} are not the model's, in order")

    @property
    def reads(self) -> tuple[str, ...]:
        """The codes of the languages that the model reads."""
        return tuple(self.languages) or (ENGLISH,)

    def language(self, code: str) -> Language:
        if self.languages:
            return self.languages[code]
        return Language(cases=self.cases, validation=self.validation, test=self.test)


class _Header(Struct):
    format: int


def decode_manifest(content: bytes, source: object) -> Manifest:
    try:
        found = msgspec.json.decode(content, type=_Header).format
        if not 1 <= found <= FORMAT:
            raise ModelError(
                f"{source} is in model format {found}, and this Smallprint reads formats 1 to "
                f"{FORMAT}. Upgrade Smallprint."
            )
        return msgspec.json.decode(content, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ModelError(f"{source} is not a valid model manifest: {error}.") from error


def encode_manifest(manifest: Manifest) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"
