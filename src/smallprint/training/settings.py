"""Everything that decides a training run, besides its corpus."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    seed: int = 0
    epochs: int = 3
    restarts: int = 1
    patience: int = 1
    batch_size: int = 32
    max_tokens: int = 128
    learning_rate: float = 1.2e-3
    lora_rank: int = 16
    lora_alpha: int = 32
