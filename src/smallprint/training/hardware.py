"""Suit training to the hardware: the device, the precision and the size of a batch."""

from collections.abc import Iterator, Sequence

import torch

# On a CPU every padding token costs time, so batches are small. On a GPU the cost is mostly per
# call, so batches are large.
_TOKENS_AT_ONCE = {"cpu": 400, "cuda": 8_192}


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies bfloat16 natively. Elsewhere it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def fast_arithmetic(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device))


def by_length(spans: Sequence[list[int]], device: torch.device) -> Iterator[list[int]]:
    """Yield batches of spans of similar length, as lists of indexes into `spans`."""
    rows = sorted(range(len(spans)), key=lambda row: len(spans[row]))
    while rows:
        size = max(1, _TOKENS_AT_ONCE[device.type] // len(spans[rows[-1]]))
        rows, part = rows[:-size], rows[-size:]
        yield part
