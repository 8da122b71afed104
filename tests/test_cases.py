from smallprint.cases import NOT_COMMITMENTS, UNQUOTABLE, load_catalogue


def test_the_catalogue_has_every_live_case_under_its_own_title():
    assert len({case.title for case in load_catalogue().values()}) == 237
    assert load_catalogue().keys() >= UNQUOTABLE


def test_contradictions_go_both_ways():
    assert 396 in load_catalogue()[193].opposites
    for case in load_catalogue().values():
        assert all(case.id in load_catalogue()[other].opposites for other in case.opposites)


def test_synonyms_are_live_cases_that_agree():
    catalogue = load_catalogue()
    assert catalogue[339].synonyms == {117}
    for case in catalogue.values():
        assert not case.synonyms & case.opposites
        assert all(
            (catalogue[id].rating == "good") == (case.rating == "good") for id in case.synonyms
        )
    assert {catalogue[id].rating for id in NOT_COMMITMENTS} == {"good"}


def test_commonness_is_a_share_and_unknown_for_a_case_that_no_quote_proves():
    catalogue = load_catalogue()
    assert 0 <= catalogue[378].commonness < catalogue[243].commonness <= 1  # Fines, and mergers.
    assert {catalogue[id].commonness for id in UNQUOTABLE} == {None}
