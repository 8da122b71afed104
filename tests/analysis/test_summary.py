from dataclasses import replace

import pytest
from invented_reports import CATALOGUE, finding

from smallprint.analysis.summary import summarise

ARBITRATION, CLASS_ACTIONS, OPT_OUT, FINES, PROFILING = 339, 117, 517, 378, 504


def picked(picks):
    return [(pick.finding.case_id, *(other.case_id for other in pick.others)) for pick in picks]


def test_a_rare_weighty_clause_outranks_a_blocker_that_most_services_have():
    findings = [finding(PROFILING), finding(FINES)]
    assert picked(summarise(findings, CATALOGUE).concerns) == [(FINES,), (PROFILING,)]
    as_rare = {**CATALOGUE, PROFILING: replace(CATALOGUE[PROFILING], commonness=0.05)}
    assert picked(summarise(findings, as_rare).concerns) == [(PROFILING,), (FINES,)]


def test_synonyms_appear_once_under_the_surer():
    findings = [finding(CLASS_ACTIONS, probability=0.8), finding(ARBITRATION)]
    assert picked(summarise(findings, CATALOGUE).concerns) == [(ARBITRATION, CLASS_ACTIONS)]


def test_a_shared_quote_appears_once_even_as_a_commitment():
    findings = [finding(ARBITRATION, start=0, end=9), finding(OPT_OUT, start=5, end=20)]
    summary = summarise(findings, CATALOGUE)
    assert (picked(summary.concerns), summary.commitments) == ([(ARBITRATION, OPT_OUT)], [])
    findings[1] = replace(findings[1], document=1)
    assert picked(summarise(findings, CATALOGUE).commitments) == [(OPT_OUT,)]


def test_repeats_leave_room_for_five_different_things():
    summary = summarise(map(finding, CATALOGUE), CATALOGUE)
    named = [id for pick in picked(summary.concerns + summary.commitments) for id in pick]
    assert (len(summary.concerns), len(summary.commitments)) == (5, 3)
    assert len(named) == len(set(named)) > 8


@pytest.mark.parametrize(
    "doubt", [{"shown": False}, {"experimental": True}, {"conflicts_with": (335,)}]
)
def test_a_doubtful_finding_is_left_out(doubt):
    assert not summarise([finding(ARBITRATION, **doubt)], CATALOGUE).concerns


def test_a_rule_for_users_is_no_commitment():
    assert picked(summarise([finding(313), finding(193)], CATALOGUE).commitments) == [(193,)]


def test_forced_arbitration_outranks_boilerplate_that_has_the_same_weight():
    surveys = 211
    assert CATALOGUE[surveys].weight == CATALOGUE[ARBITRATION].weight
    concerns = summarise([finding(surveys), finding(ARBITRATION)], CATALOGUE).concerns
    assert picked(concerns) == [(ARBITRATION,), (surveys,)]
