from smallprint.analysis.facts.extraction import facts_in
from smallprint.text.reading import read_text
from smallprint.text.screening import screen

LICENCE = "You give us a royalty-free license to develop and train our AI."
CHOICE = "You can opt out of our use of your notes to train our models."


def positions(*texts):
    documents, sentences = zip(*(screen(read_text(text, "")) for text in texts), strict=True)
    return [(fact.value, fact.document) for fact in facts_in(documents, sentences)]


def test_an_opt_out_in_one_document_qualifies_the_licence_in_another():
    assert positions(LICENCE) == [("yes", 0)]
    assert positions(LICENCE, CHOICE) == [("opt_out", 1)]


def test_a_denial_gives_way_to_another_document_that_collects_the_data():
    denial, practice = "We do not collect your phone number.", "We collect your phone number."
    assert positions(denial) == [("phone", 0)]
    assert positions(denial, practice) == [("phone", 1)]
