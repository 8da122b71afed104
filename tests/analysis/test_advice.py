from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st
from sample_corpus import WAIVER
from tiny_model import MIXED_TERMS, tiny_model_with_odds

from smallprint.analysis.advice import advise, shortest_route
from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.grading import grade_letter
from smallprint.text.reading import read_text


def advice_on(engine, text):
    return advise(engine, engine.examine([read_text(text, "")]))


def test_every_passage_is_listed_however_many(engine):
    clauses = [f"You waive your right to join a class action in court {n}." for n in range(12)]
    problems = advice_on(engine, "\n\n".join([WAIVER, *clauses])).problems
    (problem,) = (problem for problem in problems if problem.finding.case_id == 117)
    assert [hit.passage.quote for hit in problem.hits] == [WAIVER, *clauses]


def test_a_commitment_that_the_draft_contradicts_is_never_the_way(engine, driftwood):
    advice = advice_on(engine, driftwood.read_text("utf-8"))
    missing = {commitment.case.id: commitment for commitment in advice.missing}
    assert [case.id for case in missing[123].contradicted_by] == [121]
    assert missing.keys().isdisjoint(finding.case_id for finding in advice.report.findings)
    assert {commitment.case.rating for commitment in advice.missing} == {"good"}
    assert advice.route.letter == "D"
    assert not any(missing[case.id].contradicted_by for case in advice.route.start)


def test_the_route_leaves_out_what_cannot_change_the_grade():
    advice = advice_on(Engine(tiny_model_with_odds()), f"{MIXED_TERMS}\n\nWe may change the terms.")
    assert {problem.finding.case_id for problem in advice.unsure} == {117, 118, 183}
    assert [c.case.id for c in advice.missing if c.unsure] == [183]
    route = {case.id for case in advice.route.stop + advice.route.start}
    assert (len(route), route & {117, 118, 140}) == (2, set())


@settings(max_examples=60)
@given(good=st.integers(0, 9), bad=st.integers(0, 14), blocker=st.integers(0, 4))
def test_no_shorter_route_exists(engine, good, bad, blocker):
    def of(rating):
        cases = (load_catalogue()[id] for id in engine.covered())
        return [case for case in cases if case.rating == rating and not case.opposites]

    found = of("good")[:good] + of("bad")[:bad] + of("blocker")[:blocker]
    letter, spare = grade_letter(good, bad, blocker), of("good")[good : good + 8]
    lengths = [
        g + b + k
        for g, b, k in product(range(len(spare) + 1), range(bad + 1), range(blocker + 1))
        if min(len(found), len(found) + g - b - k) >= 3
        and grade_letter(good + g, bad - b, blocker - k) < letter
    ]
    route = shortest_route({case.id: 1.0 for case in found}, spare, engine.weigh)
    assert (len(route.stop + route.start) if route else None) == min(lengths, default=None)


def test_ending_a_practice_can_free_the_promise_that_it_outweighed(engine):
    scores = {117: 1.0, 149: 1.0, 151: 1.0, 339: 1.0, 335: 0.9999, 140: 1.0, 183: 1.0}
    route = shortest_route(scores, [], engine.weigh)
    assert ([case.id for case in route.stop], route.letter) == ([339], "C")
