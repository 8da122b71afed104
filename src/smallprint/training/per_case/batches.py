"""Divide a batch into parts of similar length. Their gradients add up to the batch's."""

from collections.abc import Iterator, Sequence

import torch

# A processor pays for every padding token, and a GPU for every call.
_TOKENS_AT_ONCE = {"cpu": 400, "cuda": 8_192}


def by_length(spans: Sequence[list[int]], device: torch.device) -> Iterator[list[int]]:
    """Yield lists of indexes into `spans`."""
    rows = sorted(range(len(spans)), key=lambda row: len(spans[row]))
    while rows:
        size = max(1, _TOKENS_AT_ONCE[device.type] // len(spans[rows[-1]]))
        rows, part = rows[:-size], rows[-size:]
        yield part
