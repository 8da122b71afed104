"""A small logistic regression whose weights are pulled toward given values."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from smallprint.model.arrays import Flags, Floats


def fit_logistic(
    signals: Floats, labels: Flags, weights: Floats, prior: Floats, penalties: Floats
) -> list[float]:
    """Return a coefficient for each column of `signals`. With no rows, that is `prior`."""

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        logits, moved = signals @ coefficients, coefficients - prior
        misfit = weights @ (np.logaddexp(0, logits) - labels * logits)
        slope = signals.T @ (weights * (expit(logits) - labels)) + penalties * moved
        return float(misfit + penalties @ moved**2 / 2), slope

    return [
        round(value, 4) for value in minimize(loss, prior, jac=True, method="L-BFGS-B").x.tolist()
    ]
