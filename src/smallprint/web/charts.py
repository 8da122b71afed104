"""Lay out a line chart in percentages, so that it fits any width and its text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from math import ceil


@dataclass(frozen=True)
class Dot:
    """`x` is from the left and `y` from the top, both out of 100."""

    x: float
    y: float
    day: date
    value: float


@dataclass(frozen=True)
class LineChart:
    marks: list[Dot]
    ticks: list[tuple[float, str]]


def line_chart(values: Sequence[tuple[date, float]], unit: str = "") -> LineChart:
    """Takes at least one day, oldest first. The axis starts at zero."""
    highest = max(value for _, value in values) or (100 if unit == "%" else 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = 25 if unit == "%" and highest > 80 else next(s for s in steps if 4 * s >= highest)
    top = step * ceil(highest / step)
    first, days = values[0][0], (values[-1][0] - values[0][0]).days

    def height(value: float) -> float:
        return round(100 - 100 * value / top, 2)

    return LineChart(
        marks=[
            Dot(round(100 * (day - first).days / days, 2) if days else 50, height(n), day, n)
            for day, n in values
        ],
        ticks=[(height(n), _short(n) + unit) for n in range(0, top + 1, step)],
    )


def _short(number: int) -> str:
    for size, suffix in ((1_000_000, "M"), (1_000, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return str(number)
