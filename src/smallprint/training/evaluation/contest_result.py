"""The result of a contest between two models. Reading it needs no training library."""

from msgspec import Struct


class PairedFigures(Struct, frozen=True):
    """Average precision and F1.5. `better_share` is of resamples in which their sum rose."""

    positives: int
    current_ap: float
    candidate_ap: float
    current_f: float
    candidate_f: float
    better_share: float


class Contest(Struct, frozen=True):
    """The candidate wins if there are no `objections`. `blockers` is by Case id."""

    services: list[int]
    documents: int
    cases: int
    overall: PairedFigures
    blockers: dict[int, PairedFigures]
    objections: list[str]
