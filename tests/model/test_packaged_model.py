"""The only tests of the packaged models. They ask only what any model worth releasing does."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from analysis.checks import TRACKING, assert_consistent, by_case, found
from tiny_model import using_hub

from smallprint import Analyzer
from smallprint.cases import UNQUOTABLE, load_catalogue
from smallprint.model.folder import MULTILINGUAL_FOLDER, PACKAGED_MODEL, load_manifest, load_model
from smallprint.model.loading import load_scorer
from smallprint.model.scorer import to_score
from smallprint.text.sentences import split_sentences
from smallprint.training.data.documents import benchmark_labels

MULTILINGUAL_MODEL = PACKAGED_MODEL.with_name(MULTILINGUAL_FOLDER)
CLASS_ACTIONS = {
    "de": (
        "Sie verzichten auf Ihr Recht, sich an einer Sammelklage gegen uns zu beteiligen.",
        "Sie verzichten nicht auf Ihr Recht, sich an einer Sammelklage gegen uns zu beteiligen.",
    ),
    "es": (
        "Usted renuncia a su derecho a participar en una demanda colectiva contra nosotros.",
        "Usted no renuncia a su derecho a participar en una demanda colectiva contra nosotros.",
    ),
    "fr": (
        "Vous renoncez à votre droit de participer à une action de groupe contre nous.",
        "Vous ne renoncez pas à votre droit de participer à une action de groupe contre nous.",
    ),
    "it": (
        "L'utente rinuncia al diritto di partecipare a un'azione collettiva contro di noi.",
        "L'utente non rinuncia al diritto di partecipare a un'azione collettiva contro di noi.",
    ),
    "nl": (
        "U doet afstand van uw recht om deel te nemen aan een collectieve rechtszaak.",
        "U doet geen afstand van uw recht om deel te nemen aan een collectieve rechtszaak.",
    ),
    "pl": (
        "Użytkownik zrzeka się prawa do udziału w pozwie zbiorowym przeciwko nam.",
        "Użytkownik nie zrzeka się prawa do udziału w pozwie zbiorowym przeciwko nam.",
    ),
    "pt": (
        "Você renuncia ao seu direito de participar de uma ação coletiva contra nós.",
        "Você não renuncia ao seu direito de participar de uma ação coletiva contra nós.",
    ),
}


@pytest.fixture(scope="module", autouse=True)
def _real_hub(users_hub):
    with using_hub(**users_hub):
        yield


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer(PACKAGED_MODEL)


@pytest.mark.parametrize("folder", [PACKAGED_MODEL, MULTILINGUAL_MODEL], ids=lambda path: path.name)
def test_a_packaged_model_is_small(folder):
    assert sum(path.stat().st_size for path in folder.iterdir()) < 20_000_000


def test_each_other_language_is_read_in_its_own_words_and_most_denials_are_seen():
    analyzer = Analyzer(MULTILINGUAL_MODEL)
    assert load_manifest(MULTILINGUAL_MODEL).languages.keys() == CLASS_ACTIONS.keys()
    for language, (claim, _) in CLASS_ACTIONS.items():
        report = analyzer.analyze_text(claim)
        assert (report.documents[0].language, by_case(report)[117].quote) == (language, claim)
    seen = [117 not in found(analyzer.analyze_text(denial)) for _, denial in CLASS_ACTIONS.values()]
    assert sum(seen) >= 0.8 * len(seen)


def test_it_is_the_default_and_condemns_an_unfriendly_policy(
    analyzer, fresh_python, driftwood, tmp_path
):
    report = analyzer.analyze(driftwood)
    assert report.grade.letter in ("D", "E")
    assert "moral rights" in by_case(report)[118].quote
    assert "class" in by_case(report)[117].quote.lower()
    assert_consistent(report)
    result = fresh_python("analyze", driftwood, "--format", "json", SMALLPRINT_HOME=tmp_path)
    assert json.loads(result.stdout) == report.to_dict()


def test_a_scans_table_keeps_the_released_models_columns(fresh_python, driftwood, tmp_path):
    fresh_python("scan", driftwood, "--csv", tmp_path / "cases.csv", SMALLPRINT_HOME=tmp_path)
    (row,) = csv.DictReader((tmp_path / "cases.csv").read_text("utf-8-sig").splitlines())
    checked = {case.id for case in load_manifest(PACKAGED_MODEL).cases if not case.experimental}
    for case in load_manifest(Path(__file__).parent / "format-3").cases:
        if not case.experimental:
            assert row[f"case_{case.id}"] in (("0", "1") if case.id in checked else ("",))


def test_a_friendly_policy_is_not_accused_of_what_it_denies(analyzer, quietpost):
    report = analyzer.analyze(quietpost)
    assert report.grade.letter in ("A", "B")
    assert 193 in found(report)
    assert not found(report) & {*TRACKING, 117, 239, 339, 396}


@pytest.mark.parametrize(
    ("case_id", "claim", "denial"),
    [
        (323, "We use tracking pixels.", "We do not use tracking pixels."),
        (
            117,
            "You waive your right to a class action.",
            "You do not waive your right to a class action.",
        ),
    ],
)
def test_a_denial_is_not_reported_as_its_claim(analyzer, case_id, claim, denial):
    assert case_id in found(analyzer.analyze_text(claim))
    assert case_id not in found(analyzer.analyze_text(denial))


def test_every_quotable_case_is_calibrated_and_the_grade_is_measured():
    manifest = load_model(PACKAGED_MODEL).manifest
    assert {case.id for case in manifest.cases} == load_catalogue().keys() - UNQUOTABLE
    assert manifest.test["grades"]["services"]
    for case in manifest.cases:
        assert to_score(manifest.mix.encode_from) < case.threshold <= case.likely <= case.strong
        if not case.experimental:
            assert case.quality.positives >= 5
            assert case.quality.f_score >= (0.4 if case.quality.precision >= 0.85 else 0.6)


def test_a_score_does_not_depend_on_its_batch(driftwood):
    scorer = load_scorer(load_model(PACKAGED_MODEL))
    texts = [sentence.text for sentence in split_sentences(driftwood.read_text("utf-8"))][::4]
    alone = np.concatenate([scorer.logits([text]) for text in texts])
    assert np.array_equal(scorer.logits(texts), alone)


def test_the_first_pass_loses_few_findings(analyzer, driftwood):
    quick = found(analyzer.analyze(driftwood))
    whole = found(Analyzer(PACKAGED_MODEL, first_pass=False).analyze(driftwood))
    assert len(quick & whole) >= 0.9 * len(quick | whole)


def test_real_policies(analyzer, real_validation):
    corpus = real_validation
    hits, false_alarms = [], []
    for labels in [labels for labels in benchmark_labels(corpus) if labels.negative][::6]:
        report = analyzer.analyze_text(corpus.documents[labels.id].text, all_cases=True)
        assert_consistent(report)
        hits += [case_id in found(report) for case_id in labels.positive]
        false_alarms += [case_id in found(report) for case_id in labels.negative]
    assert sum(hits) / len(hits) > 0.8
    assert sum(false_alarms) / len(false_alarms) < 0.2
