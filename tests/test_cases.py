from smallprint.cases import UNQUOTABLE, load_catalogue


def test_the_catalogue_has_every_live_case_under_its_own_title():
    assert len({case.title for case in load_catalogue().values()}) == 237
    assert load_catalogue().keys() >= UNQUOTABLE


def test_contradictions_go_both_ways():
    assert 396 in load_catalogue()[193].opposites
    for case in load_catalogue().values():
        assert all(case.id in load_catalogue()[other].opposites for other in case.opposites)
