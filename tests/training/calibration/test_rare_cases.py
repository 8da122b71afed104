from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.training.calibration.rare_cases import judged_sentences
from smallprint.training.data.reserved_services import reserve_services
from smallprint.training.run_record import services_marked

WAIVER = 117


def test_only_services_with_no_approved_point_are_reserved(write_corpus, tables):
    for point in tables["points"]:
        point["status"] = "approved" if point["service_id"] == 1 else "pending"
    fitted, reserved = reserve_services(
        load_corpus(write_corpus(tables), "train", load_catalogue()), 0.5
    )
    assert sorted([*fitted.services, *reserved.services]) == list(range(1, 9))
    assert 1 in fitted.services
    assert reserved.services
    assert services_marked(fitted) == sorted(fitted.services)
    assert sorted(reserved.documents) == sorted(reserved.services)


def test_a_sentence_that_was_trained_on_measures_nothing(write_corpus):
    corpus = load_corpus(write_corpus(), "validation", load_catalogue())
    first, *others = judged_sentences(corpus, [WAIVER], set())
    assert others
    assert list(judged_sentences(corpus, [WAIVER], {first})) == others
