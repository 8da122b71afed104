from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of

PHRASES = Phrases({"place": "home/postal address, place of? birth", "other": "home address book"})


def test_splits_words_and_spells_out_negation():
    assert words_of("We DON'T, e-mail.") == ["we", "do", "not", ",", "e", "mail", "."]


def test_expands_choices_optional_words_and_plurals():
    for text in ("postal address", "place birth", "places? place of births"):
        assert PHRASES.tags_in(text) == {"place"}


def test_the_longest_phrase_wins_and_an_unfinished_one_falls_back():
    words = words_of("home address book or home address")
    assert PHRASES.find(words) == [Mark("other", 0, 3), Mark("place", 4, 6)]
    assert PHRASES.find(["place", "of"]) == []
