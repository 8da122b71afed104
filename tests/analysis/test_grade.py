from msgspec.structs import replace

from smallprint.analysis.grade import grade, weigh
from smallprint.cases import load_catalogue
from smallprint.model.folder import load_model
from smallprint.model.manifest import CaseCalibration

SOLD, NOT_SOLD, CLASS_ACTION, MORAL_RIGHTS, AS_IS = 396, 193, 117, 118, 286
NOT_TRACKED, PIXELS, IGNORES_DNT, RESPECTS_DNT = 218, 323, 233, 383


def weighed(scores, experimental=()):
    cases = [CaseCalibration(id, 0.3, 0.6, 0.9, experimental=id in experimental) for id in scores]
    return weigh(
        scores, replace(load_model().manifest, cases=cases, grade_level="likely"), load_catalogue()
    )


def test_levels_start_at_their_cuts():
    cases = weighed({SOLD: 0.29, CLASS_ACTION: 0.3, MORAL_RIGHTS: 0.6, AS_IS: 0.9})
    assert {id: (v.level, v.counts_toward_grade) for id, v in cases.items()} == {
        SOLD: (None, False),
        CLASS_ACTION: ("possible", False),
        MORAL_RIGHTS: ("likely", True),
        AS_IS: ("strong", False),
    }


def test_the_weaker_of_two_opposites_stays_found_but_stops_counting():
    cases = weighed({SOLD: 0.7, NOT_SOLD: 0.8})
    assert (cases[SOLD].level, cases[SOLD].conflicts_with) == ("likely", (NOT_SOLD,))
    assert [cases[id].counts_toward_grade for id in (SOLD, NOT_SOLD)] == [False, True]
    assert cases[NOT_SOLD].conflicts_with == ()


def test_a_case_that_lost_outweighs_nothing():
    cases = weighed({RESPECTS_DNT: 0.99, IGNORES_DNT: 0.95, NOT_TRACKED: 0.7, PIXELS: 0.1})
    assert cases[NOT_TRACKED].counts_toward_grade
    assert cases[PIXELS].conflicts_with == ()


def test_an_experimental_case_neither_counts_nor_outweighs():
    cases = weighed({SOLD: 0.99, NOT_SOLD: 0.7}, experimental={SOLD})
    assert [cases[id].counts_toward_grade for id in (SOLD, NOT_SOLD)] == [False, True]


def test_thin_evidence_gets_no_letter():
    assert grade(weighed({MORAL_RIGHTS: 1, CLASS_ACTION: 1, AS_IS: 1})).letter is None
    full = grade(weighed({MORAL_RIGHTS: 1, CLASS_ACTION: 1, NOT_SOLD: 1}))
    assert (full.letter, full.good, full.bad, full.blocker) == ("C", 1, 1, 1)


def test_a_rare_case_counts_from_one_level_higher():
    def counts(score, level):
        cases = [CaseCalibration(SOLD, 0.3, 0.6, 0.9, experimental=False, rare=True)]
        manifest = replace(load_model().manifest, cases=cases, grade_level=level)
        return weigh({SOLD: score}, manifest, load_catalogue())[SOLD].counts_toward_grade

    assert [counts(score, "possible") for score in (0.3, 0.6)] == [False, True]
    assert [counts(score, "likely") for score in (0.6, 0.9)] == [False, True]
    assert counts(0.9, "strong")


def test_a_case_says_why_it_is_not_counted():
    scores = {SOLD: 0.7, NOT_SOLD: 0.8, CLASS_ACTION: 0.4, MORAL_RIGHTS: 1, AS_IS: 1, PIXELS: 0.1}
    cases = weighed(scores, experimental={MORAL_RIGHTS})
    assert {id: case.not_counted_because for id, case in cases.items()} == {
        NOT_SOLD: None,
        SOLD: "outweighed",
        CLASS_ACTION: "unsure",
        MORAL_RIGHTS: "experimental",
        AS_IS: "neutral",
        PIXELS: "not_found",
    }
