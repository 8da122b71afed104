"""Intervals from resampling services, since one service's documents are not independent."""

from collections.abc import Iterable, Sequence

import numpy as np

from smallprint.model.arrays import Floats

RESAMPLES, SEED, CONFIDENCE = 2000, 0, 0.95
DIGITS = 6

Interval = list[float] | None


class Bootstrap:
    """One set of resamples, shared by every figure and model so that differences are paired.

    Row 0 of its weights is the data as it is. So in an array of a figure's `draws`, the first
    is the figure itself, and a mean or difference of such arrays is another.
    """

    def __init__(self, services: Sequence[int]) -> None:
        count = len(services)
        drawn = np.random.default_rng(SEED).multinomial(count, [1 / count] * count, RESAMPLES)
        self._weights = np.vstack([np.ones(count), drawn])
        self._columns = {service: column for column, service in enumerate(services)}

    def weights(self, services: Iterable[int]) -> Floats:
        """Return how often each resample (a row) holds each of these services (a column)."""
        return self._weights[:, [self._columns[service] for service in services]]

    def mean(self, values: Sequence[float], services: Sequence[int]) -> Floats:
        """Return the draws of the mean of values that each belong to a service."""
        columns, size = [self._columns[service] for service in services], len(self._columns)
        totals = self._weights @ np.bincount(columns, values, size)
        return ratio(totals, self._weights @ np.bincount(columns, minlength=size))


def ratio(totals: Floats, counts: Floats) -> Floats:
    return np.asarray(totals / np.where(counts > 0, counts, np.nan))


def interval(draws: Floats) -> Interval:
    """Return the percentile interval, over the resamples in which the figure is defined."""
    defined = draws[1:][~np.isnan(draws[1:])]
    if not len(defined):
        return None
    tail = (1 - CONFIDENCE) / 2
    return [round(float(end), DIGITS) for end in np.quantile(defined, [tail, 1 - tail])]
