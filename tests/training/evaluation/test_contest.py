import pytest
from msgspec.structs import replace

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.model.folder import load_model
from smallprint.model.manifest import CaseCalibration
from smallprint.training.data.documents import label_documents
from smallprint.training.evaluation.contest import judge
from smallprint.training.evaluation.outcomes import Best, Outcome

BLOCKER, OTHERS = 118, [117, 149, 151, 339]
DOCUMENTS = range(1, 41)


def objections(old_errors, new_errors, experimental=()):
    """Each model gets the first so many of a Case's documents wrong."""

    def outcomes(errors):
        def outcome(id, wrong):
            return Outcome(Best(0.9 if bool(id % 2) != wrong else 0.1), bool(id % 2), (), id)

        return {
            case: [outcome(id, id <= errors.get(case, 0)) for id in DOCUMENTS]
            for case in (BLOCKER, *OTHERS)
        }

    def manifest(left_out):
        cases = [CaseCalibration(id, experimental=id in left_out) for id in (BLOCKER, *OTHERS)]
        return replace(load_model().manifest, cases=cases)

    sides = outcomes(old_errors), outcomes(new_errors), manifest(()), manifest(experimental)
    return judge(*sides, {id: id for id in DOCUMENTS}, load_catalogue()).objections


WEAK = dict.fromkeys(OTHERS, 16)


def test_a_clear_gain_wins_despite_a_slip_on_a_blocker():
    assert objections(WEAK, {BLOCKER: 1}) == []


@pytest.mark.parametrize(("old", "new"), [({}, {}), ({}, WEAK), ({117: 1}, {})])
def test_a_tie_a_loss_or_one_lucky_document_does_not(old, new):
    assert objections(old, new) == ["It is not clearly better overall."]


def test_a_blocker_that_is_clearly_worse_or_dropped_vetoes_a_gain():
    assert objections(WEAK, {BLOCKER: 12}) == ["It is clearly worse on blocker Case 118."]
    assert "It no longer reports on blocker Case 118." in objections(WEAK, {}, [BLOCKER])
    assert objections(WEAK, {}, [117]) == ["It reports on 4 Cases, and the current model on 5."]


def test_a_models_own_guesses_do_not_excuse_it(tables, write_corpus):
    def labels():
        return {
            d.id: d
            for d in label_documents(
                load_corpus(write_corpus(tables), "validation", load_catalogue())
            )
        }

    absent = min(labels()[9].negative)
    guess = {"service_id": 9, "document_id": 9, "case_id": absent, "ml_score": 0.6}
    tables["points"].append(guess | {"status": "pending", "level": "possible"})
    assert absent in labels()[9].negative
    tables["points"][-1] = guess | {"status": "machine-approved"}
    assert absent in labels()[9].negative
    tables["points"][-1] = guess | {"status": "pending", "level": "strong"}
    assert absent not in labels()[9].negative | labels()[9].positive.keys()
    tables["points"] = [p for p in tables["points"] if p["document_id"] != 9] + [
        guess | {"status": "pending"}
    ] * 20
    assert 9 not in labels()
