import pytest
from invented_corpus import RECIPE

from smallprint.training.calibration.thresholds import CutChooser, thresholds_among_look_alikes
from smallprint.training.evaluation.metrics import case_figures
from smallprint.training.evaluation.outcomes import Best, Outcome

CALIBRATION = RECIPE.calibration


def outcomes(positive, negative, times=1):
    rows = [Outcome(Best(s), True) for s in positive] + [Outcome(Best(s), False) for s in negative]
    return rows * times


COMMON = {id: outcomes([0.6, 0.9, 0.99], [0.05, 0.2, 0.3, 0.65], 5) for id in range(10)}


def test_a_threshold_follows_its_own_labels_only_as_far_as_they_go():
    low = ([0.06], [0.005] * 3)
    chooser = CutChooser(
        COMMON | {20: outcomes(*low, times=100), 21: outcomes([0.5], [0.005])}, CALIBRATION
    )
    common = chooser.choose(99).threshold
    assert 0.2 < common < 0.6
    assert 0.005 < chooser.choose(20).threshold < 0.06
    assert chooser.choose(21).threshold == pytest.approx(common, abs=0.1)


def test_levels_rise_above_a_cases_false_findings():
    chooser = CutChooser(COMMON | {20: outcomes([0.7, 0.999], [0.1, 0.95], 30)}, CALIBRATION)
    cuts = chooser.choose(20)
    assert cuts.threshold < 0.7 < 0.95 < cuts.likely <= cuts.strong
    assert chooser.choose(0).likely < 0.95


def test_figures():
    rows = [
        Outcome(Best(0.9, 10, 50), True, ((40, 90),)),
        Outcome(Best(0.8), False),
        Outcome(Best(0.7, 0, 900), True, ((40, 90),)),
        Outcome(Best(0.1), True),
    ]
    assert case_figures(rows, 0.7) == pytest.approx(
        {
            "ap": (1 + 2 / 3 + 3 / 4) / 3,
            "f1.5": 2 / 3,
            "precision": 2 / 3,
            "recall": 2 / 3,
            "evidence": 0.5,
        }
    )


def test_a_rare_cases_threshold_falls_between_its_evidence_and_its_look_alikes():
    high = outcomes([0.9, 0.95], [0.6, 0.7], 40)
    chosen = thresholds_among_look_alikes(COMMON | {20: high}, [*COMMON, 20, 99], CALIBRATION)
    assert 0.7 < chosen[20] < 0.9
    assert 0.3 < chosen[99] < 0.9
    cuts = CutChooser(COMMON, CALIBRATION).choose(20, chosen[20])
    assert chosen[20] == cuts.threshold <= cuts.likely <= cuts.strong


def test_evidence_alone_sets_no_threshold():
    assert thresholds_among_look_alikes({20: outcomes([0.9], [])}, [20], CALIBRATION) == {}
