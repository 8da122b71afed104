"""A real per-Case model on a tiny base, from training to every command that takes it."""

import json
import os
import shutil
import string
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest
import sample_corpus
import torch
from invented_corpus import RECIPE_FILE
from safetensors.numpy import load, save
from tiny_model import BASE, repository
from transformers import RobertaConfig, RobertaForMaskedLM, RobertaTokenizer

from smallprint import Analyzer, ModelError
from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.errors import CorpusError
from smallprint.model.folder import case_file, load_model
from smallprint.model.loading import load_scorer
from smallprint.model.per_case.classifier import Classifier, describe_any_base
from smallprint.training.evaluation.outcomes import Best, Outcome
from smallprint.training.per_case import fit
from smallprint.training.per_case.judge import Judge, best_cut
from smallprint.training.recipe import load_recipe
from smallprint.training.run_record import read_run
from smallprint.training.train import train_model

WAIVER, ARBITRATION, STEPS = 117, 339, 32
FILLER = "The Zeta office on floor 2 opens in the morning."
QUOTE = "You waive your right to take part in a class action against Zeta."
TEXT = f"{FILLER}\n\n{QUOTE}"


def train(corpus, out, track=track, **changes):
    changes = {"cases": (WAIVER, ARBITRATION), "max_steps": STEPS} | changes
    recipe = load_recipe(RECIPE_FILE, per_case=changes)
    return train_model([corpus], out, recipe, load_catalogue(), track, per_case=True)


@pytest.fixture(scope="module")
def corpus(write_corpus):
    return write_corpus()


@pytest.fixture(scope="module")
def trained(corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("per-case")
    train(corpus, out)
    return out


@pytest.fixture(scope="module")
def report(trained):
    return Analyzer(trained).analyze_text(TEXT, all_cases=True)


@pytest.fixture
def quick_prefilter(monkeypatch, trained):
    """Cross-validating forests takes longer than a tiny attempt, so reuse a real result."""
    tensors = fit.Prefilter.within(load((trained / case_file(WAIVER)).read_bytes())).tensors
    monkeypatch.setattr(fit, "fit_prefilter", lambda spans, recipe, seed: tensors)


def test_the_folder_holds_adapters_and_the_record_of_the_run(trained):
    names = {"manifest.json", "training.json", case_file(WAIVER), case_file(ARBITRATION)}
    assert {path.name for path in trained.iterdir()} == names
    assert (trained / case_file(WAIVER)).stat().st_size < 500_000
    manifest, run = load_model(trained).manifest, read_run(trained)
    assert manifest.trained_on_services == list(range(1, 9))
    assert manifest.calibrated_on_services == list(range(9, 15))
    assert (run.settings["seed"], run.settings["max_steps"]) == (0, STEPS)
    assert len(run.settings["data_sha256"]) == 64
    assert run.seconds > 0
    assert [curve.case_id for curve in run.curves] == [WAIVER, ARBITRATION]
    for curve in run.curves:
        assert curve.points[-1]["loss"] < curve.points[0]["loss"]
        assert [p["step"] for p in curve.points if "document_f1" in p] == [24, STEPS]


def test_the_command_trains_and_tracks(command, corpus, tmp_path, quick_prefilter, offline_wandb):
    command(
        *("train", corpus, "--out", tmp_path, "--per-case", "--base", BASE, "--track", "wandb"),
        *("--case", WAIVER, "--restarts", 2, "--seed", 5, "--max-steps", 1),
    )
    assert [case.id for case in load_model(tmp_path).manifest.cases] == [WAIVER]
    assert [(curve.seed, curve.kept_step) for curve in read_run(tmp_path).curves] == [
        (5, 1),
        (6, 1),
    ]
    (log,) = tmp_path.glob("wandb/offline-run-*/*.wandb")
    assert b"case-117/seed-6/span_f1" in log.read_bytes()


def test_each_case_gets_its_own_quote(report):
    waiver, arbitration = sorted(report.findings, key=lambda finding: finding.case_id)
    assert waiver.quote == QUOTE
    assert waiver.score > 0.5 > arbitration.score
    assert len(report.not_checked) == 237 - 2


def test_analyze_and_scan_give_the_librarys_scores(command, trained, report, tmp_path):
    (tmp_path / "terms.txt").write_text(TEXT)
    for words in (("analyze", "--format", "json"), ("scan", "--out", "-")):
        printed = command(*words, tmp_path / "terms.txt", "--all", "--model", trained)
        findings = json.loads(printed)["findings"]
        assert [(f["quote"], f["score"]) for f in findings] == [
            (finding.quote, finding.score) for finding in report.findings
        ]


def test_run_offers_points_and_keeps_off_declined_spans(
    sqlite_store, smallprint, command, trained, tmp_path, monkeypatch
):
    # So few validation documents leave every Case experimental, and those are never offered.
    model = load_model(trained)
    cases = [
        msgspec.structs.replace(case, threshold=0.5, experimental=False)
        for case in model.manifest.cases
    ]
    replace(model, manifest=msgspec.structs.replace(model.manifest, cases=cases)).save(tmp_path)
    texts = {1: TEXT, 2: TEXT, 3: QUOTE, 4: ""}
    declined = [
        sample_corpus.point(id, "declined", QUOTE, document_id=id)
        | {"quote_start": texts[id].index(QUOTE), "quote_end": len(texts[id])}
        for id in (2, 3)
    ]
    documents = [sample_corpus.document(id, text) for id, text in texts.items()]
    corpus = sample_corpus.write(
        tmp_path / "corpus", sample_corpus.tables(documents=documents, points=declined)
    )
    run = ("run", "--model", tmp_path)
    monkeypatch.setattr("smallprint.cli.batch.give_way", lambda: None)
    for words in (("import", corpus), run, ("export", tmp_path / "export")):
        command(*words)
    result = smallprint(*run)
    assert (result.returncode, "Nothing is new" in result.stderr) == (0, True)
    points = sample_corpus.read(tmp_path / "export", "points")
    offered = [p for p in points if p["status"] == "pending" and p["case_id"] == WAIVER]
    assert [(point["document_id"], point["quote_text"]) for point in offered] == [(1, QUOTE)]
    records = sample_corpus.read(tmp_path / "export", "records")
    # A Case with a declined span also has a Record without it, for when that is undone.
    assert len(records) == 2 * len(texts) + len(declined)
    starts = {r["document_id"]: r["char_start"] for r in records if r["case_id"] == WAIVER}
    assert starts == {1: TEXT.index(QUOTE), 2: 0, 3: None, 4: None}


def test_evaluate_reports_on_it_with_its_training_curves(command, corpus, trained, tmp_path):
    command("evaluate", corpus, "--model", trained, "--out", tmp_path)
    summary = json.loads((tmp_path / "evaluation.json").read_bytes())["summary"]
    assert summary["ap"] == 1
    assert "Validation F1 on documents" in (tmp_path / "plots" / "training.svg").read_text("utf-8")


def test_a_score_depends_on_neither_its_batch_nor_the_adapter_before(trained):
    scorer = load_scorer(load_model(trained))
    texts = [QUOTE, FILLER, "", "[SEP] 😀", "very " * 999]
    together = scorer.logits(texts)
    assert np.array_equal(together, np.concatenate([scorer.logits([text]) for text in texts]))
    for column in (1, 0):
        wanted = np.eye(2, dtype=bool)[[column] * len(texts)]
        assert np.array_equal(scorer.logits(texts[::-1], wanted)[::-1][wanted], together[wanted])


def test_an_interrupted_run_resumes_at_the_unfinished_case(corpus, tmp_path, quick_prefilter):
    begun = []

    def interrupt_once(items, description, total):
        begun.append(description)
        if len(begun) == 2:
            raise KeyboardInterrupt
        return items

    with pytest.raises(KeyboardInterrupt):
        train(corpus, tmp_path / "resumed", interrupt_once, max_steps=2)
    with pytest.raises(ModelError, match="differs in: max_steps"):
        train(corpus, tmp_path / "resumed")
    resumed = train(corpus, tmp_path / "resumed", interrupt_once, max_steps=2)
    assert begun == ["Case 117", "Case 339", "Case 339"]
    assert resumed.version == train(corpus, tmp_path / "whole", max_steps=2).version
    assert read_run(tmp_path / "resumed").curves == read_run(tmp_path / "whole").curves


def test_the_best_restart_is_kept(corpus, tmp_path, quick_prefilter, monkeypatch):
    attempt, contents = fit.PerCaseFit._attempt, {}

    def only_the_second_is_right(self, case_id, seed, *more):
        contents[seed], outcomes = attempt(self, case_id, seed, *more)
        scored = [
            replace(o, best=Best(0.9 if o.positive == (seed == 1) else 0.1)) for o in outcomes
        ]
        return contents[seed], scored

    monkeypatch.setattr(fit.PerCaseFit, "_attempt", only_the_second_is_right)
    model = train(corpus, tmp_path, cases=[WAIVER], max_steps=1, restarts=3)
    assert len(set(contents.values())) == 3
    assert model.weights[case_file(WAIVER)] == contents[1]
    assert model.manifest.cases[0].threshold == 0.9
    assert [curve.seed for curve in read_run(tmp_path).curves] == [0, 1, 2]


def test_it_stops_by_span_f1_and_keeps_the_best_document_f1(
    corpus, tmp_path, quick_prefilter, monkeypatch
):
    spans, documents, adapters = iter([0.1, 0.5, 0.4, 0.5, 0.9]), iter([0.2, 0.3, 0.8, 0.6]), []

    def document_f1(judge):
        adapters.append(judge._classifier.adapter())
        return next(documents)

    monkeypatch.setattr(Judge, "span_f1", lambda judge: next(spans))
    monkeypatch.setattr(Judge, "sampled_document_f1", document_f1)
    often = {"steps_per_evaluation": 1, "evaluations_per_document_check": 1}
    model = train(corpus, tmp_path, cases=[WAIVER], max_steps=9, patience=2, **often)
    (curve,) = read_run(tmp_path).curves
    assert (curve.points[-1]["step"], curve.kept_step) == (4, 3)
    kept = load(model.weights[case_file(WAIVER)])
    assert [save({n: kept[n] for n in a}) == save(a) for a in adapters] == [0, 0, 1, 0]


def test_a_threshold_never_finds_a_case_in_a_document_with_no_span():
    outcomes = [Outcome(Best(0), True), Outcome(Best(0), True), Outcome(Best(0.7), True)]
    assert best_cut([*outcomes, Outcome(Best(0.2), False)], beta=1) == (pytest.approx(0.5), 0.7)
    assert best_cut(outcomes[:2], beta=1)[1] > 0


@pytest.mark.parametrize(
    ("cases", "message"), [((), "No Case has 40"), ((WAIVER, 220), "Case 220 needs at least 2")]
)
def test_cases_with_too_few_quotes_are_refused(corpus, tmp_path, cases, message):
    with pytest.raises(CorpusError, match=message):
        train(corpus, tmp_path, cases=cases)


def test_a_missing_or_misfitting_adapter_is_named(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "m")
    path = folder / case_file(WAIVER)
    path.write_bytes(save(load(path.read_bytes()) | {"classifier.bias": np.zeros(3, np.float16)}))
    with pytest.raises(ModelError, match=r"does not fit its base at classifier\.bias"):
        Analyzer(folder).analyze_text(TEXT)
    path.unlink()
    with pytest.raises(ModelError, match=path.name):
        Analyzer(folder)


def test_an_adapter_holds_all_that_another_family_of_base_lacks():
    folder = repository(Path(os.environ["HF_HUB_CACHE"]), "smallprint-tests/tiny-roberta")
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *string.ascii_letters]
    vocabulary = {token: id for id, token in enumerate(tokens)}
    RobertaTokenizer(vocab=vocabulary, merges=[]).save_pretrained(folder)
    shape = {"hidden_size": 48, "intermediate_size": 768, "num_hidden_layers": 6}
    config = RobertaConfig(vocab_size=len(tokens), max_position_embeddings=514, **shape)
    RobertaForMaskedLM(config).save_pretrained(folder)
    base = describe_any_base("smallprint-tests/tiny-roberta")
    first, second = Classifier(base), Classifier(base)
    for parameter in first.trained.values():
        parameter.data += 0.02 * torch.randn_like(parameter)
    adapter = load(save(first.adapter()))
    assert sum("lora" in name for name in adapter) == 6 * 2 * 2
    assert len(save(adapter)) < (folder / "model.safetensors").stat().st_size / 10
    spans = first.tokens([QUOTE, "very " * 999])
    assert len(spans[1]) == 512
    with torch.no_grad():
        before = second.logits(spans[:1]).item()
        first.use(adapter)
        second.use(adapter)
        assert first.logits(spans[:1]).item() == second.logits(spans[:1]).item() != before
