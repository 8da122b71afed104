import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.cases import load_catalogue
from smallprint.training.evaluation.bootstrap import Bootstrap, interval
from smallprint.training.evaluation.curves import mean_curves
from smallprint.training.evaluation.grade_errors import confusion, misleading_cases
from smallprint.training.evaluation.grades import GradedService, live_ratings
from smallprint.training.evaluation.metrics import FIGURES, case_figures, weighted_figures
from smallprint.training.evaluation.outcomes import Best, Outcome

SCORES = (0, 0.2, 0.5, 0.7, 1)
GOOD = [id for id, rating in live_ratings(load_catalogue()).items() if rating == "good"]
BAD = [id for id, rating in live_ratings(load_catalogue()).items() if rating == "bad"]


def outcome(score, positive, start=0):
    return Outcome(Best(score, start, start + 10), positive, ((0, 10),) if positive else ())


@given(
    st.lists(
        st.tuples(
            st.builds(outcome, st.sampled_from(SCORES), st.booleans(), st.sampled_from((0, 50))),
            st.integers(0, 3),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_weighting_a_document_equals_repeating_it(weighted):
    outcomes, weights = zip(*weighted, strict=True)
    (figures,) = weighted_figures(outcomes, 0.5, np.array([weights], float))
    repeated = [each for each, weight in weighted for _ in range(weight)]
    if not any(each.positive for each in repeated):
        assert np.isnan(figures).all()
        return
    best_cut = max(case_figures(repeated, cut)["f1.5"] for cut in SCORES)
    expected = case_figures(repeated, 0.5) | {"f1.5_best_cut": best_cut}
    assert dict(zip(FIGURES, figures, strict=True)) == pytest.approx(expected)


def test_an_interval_has_the_width_that_theory_gives():
    services = list(range(400))
    draws = Bootstrap(services).mean([service % 2 for service in services], services)
    assert draws[0] == 0.5
    assert interval(draws) == pytest.approx([0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025], abs=0.005)


def test_more_documents_of_the_same_services_do_not_narrow_an_interval():
    services = list(range(30))
    values = [service % 2 for service in services]
    once = Bootstrap(services).mean(values, services)
    assert interval(Bootstrap(services).mean(values * 10, services * 10)) == interval(once)


def test_curves_show_the_best_threshold_and_the_precision_at_each_recall():
    curves = mean_curves([[outcome(0.9, True), outcome(0.6, False), outcome(0.4, True)]])
    assert curves["optimum"] == {"threshold": 0.4, "f1.5": 0.8667}
    assert max(curves["f1.5"]) == 0.8667
    assert curves["f1.5"][-1] == 0
    precision = dict(zip(curves["recall"], curves["precision"], strict=True))
    assert [precision[recall] for recall in (0, 0.5, 0.52, 1)] == [1, 1, 0.6667, 0.6667]


def test_only_errors_in_the_direction_of_a_wrong_letter_are_blamed():
    approved = frozenset({*GOOD[:3], *BAD[:2]})
    too_harsh = GradedService(1, "C", "D", approved, frozenset({*GOOD[:2], *BAD[1:4]}))
    right_anyway = GradedService(2, "C", "C", approved, approved | {BAD[5]})
    ungraded = GradedService(3, "C", None, approved, frozenset())
    blamed = {
        row.pop("case_id"): row
        for row in misleading_cases([too_harsh, right_anyway], load_catalogue())
    }
    assert blamed == {
        GOOD[2]: {"extra": 0, "missed": 1, "closer_if_corrected": 1},
        BAD[2]: {"extra": 1, "missed": 0, "closer_if_corrected": 1},
        BAD[3]: {"extra": 1, "missed": 0, "closer_if_corrected": 1},
    }
    row = confusion([too_harsh, right_anyway, ungraded])["C"]
    assert row == {"A": 0, "B": 0, "C": 1, "D": 1, "E": 0, "none": 1}
