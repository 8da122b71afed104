"""Everything that decides a training run, besides its corpus."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    seed: int = 0
    epochs: int = 3
    restarts: int = 1
    # The learning rate is still high after the second epoch, so one stale epoch proves little.
    patience: int = 2
    batch_size: int = 32
    max_tokens: int = 128
    learning_rate: float = 1.2e-3
    lora_rank: int = 16
    lora_alpha: int = 32
    # How many of the base's layers the finished encoder keeps. None is half of them.
    layers: int | None = None


@dataclass(frozen=True)
class PerCaseSettings:
    """Docbot's. `patience` counts evaluations."""

    base: str = "google-bert/bert-base-uncased"
    cases: tuple[int, ...] = ()
    seed: int = 0
    epochs: int = 50
    max_steps: int | None = None
    restarts: int = 3
    patience: int = 24
    steps_per_evaluation: int = 8
    evaluations_per_document_check: int = 3
    batch_size: int = 32
    learning_rate: float = 5e-4
