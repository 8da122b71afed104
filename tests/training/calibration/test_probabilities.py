import numpy as np
import pytest
from invented_corpus import RECIPE
from scipy.special import expit

from smallprint.cases import load_catalogue
from smallprint.model.manifest import CaseCalibration
from smallprint.model.scorer import to_score
from smallprint.model.second_stage.excerpts import Excerpt
from smallprint.model.second_stage.scorer import Candidate
from smallprint.training.calibration.cases import measure_case
from smallprint.training.calibration.second_stage import HeldOutCandidates, with_odds
from smallprint.training.calibration.thresholds import Cuts
from smallprint.training.evaluation.outcomes import Best, Outcome

CLASS_ACTION, ARBITRATION, PIXELS = 117, 339, 323


def calibrated(logits, columns, labels):
    rows = zip(columns, logits, strict=True)
    candidates = [Candidate(Excerpt(""), column, 0, logit=logit) for column, logit in rows]
    held = HeldOutCandidates(candidates, {}, np.array(labels), np.ones(len(labels)))
    cases = [CaseCalibration(id) for id in (CLASS_ACTION, ARBITRATION, PIXELS)]
    return with_odds(cases, held, load_catalogue(), RECIPE.probability)


def test_probabilities_recover_the_true_odds_of_each_case():
    random = np.random.default_rng(0)
    logits, columns = random.uniform(-3, 6, 8000), random.integers(2, size=8000)
    labels = random.random(8000) < expit(0.7 * logits - 1.5 * columns)
    easy, hard, _ = calibrated(logits, columns, labels)
    assert easy.probability(to_score(2)) == pytest.approx(expit(1.4), abs=0.03)
    assert hard.probability(to_score(2)) == pytest.approx(expit(-0.1), abs=0.03)
    for case in (easy, hard):
        assert case.probability(case.shown_from) == pytest.approx(
            RECIPE.probability.shown_from["bad"], abs=1e-3
        )


def test_a_case_whose_surest_findings_are_wrong_is_never_shown():
    logits, columns = [4, -3] * 300 + [9] * 6, [0] * 600 + [1] * 6
    sound, wrong, _ = calibrated(logits, columns, [True, False] * 300 + [False] * 6)
    assert sound.is_shown(to_score(4))
    assert not wrong.is_shown(1.0)


def test_whatever_is_shown_is_found_and_an_experimental_case_is_never_shown():
    case = CaseCalibration(PIXELS, odds=(1, 0), shown_from=0.6)
    outcomes = [Outcome(Best(0.7), True), Outcome(Best(0.1), False)]
    proven = measure_case(case, Cuts(0.8, 0.9, 0.95), RECIPE.calibration, outcomes, outcomes * 5)
    assert (proven.threshold, proven.experimental, proven.quality.basis) == (
        0.6,
        False,
        "sentences",
    )
    unproven = measure_case(case, Cuts(0.8, 0.9, 0.95), RECIPE.calibration, outcomes)
    assert (unproven.experimental, unproven.is_shown(1.0)) == (True, False)
