"""The command, on a few real validation services."""

import gzip
import json
import shlex
import subprocess
import sys
from collections import Counter

import pytest
from tiny_model import FORMAT_3

from smallprint.corpus.tables import read_table

FIGURES = ("ap", "f1.5", "f1.5_best_cut", "precision", "recall", "evidence")
BOT_WALL = "Checking your browser before accessing the site. Please enable JavaScript and cookies."


@pytest.fixture(scope="module")
def corpus(real_corpus, tmp_path_factory):
    """The six well-reviewed services with the least text. One document becomes a bot wall."""
    names = ("topics", "cases", "services", "documents", "points", "validation")
    tables = {name: read_table(real_corpus, name, dict) for name in names}
    documents = {row["id"]: row for row in tables["documents"]}
    lengths = Counter()
    for row in tables["validation"]:
        lengths[row["service_id"]] += len(documents[row["document_id"]]["text"])
    approved = Counter(p["service_id"] for p in tables["points"] if p["status"] == "approved")
    reviewed = {s["id"] for s in tables["services"] if s["is_comprehensively_reviewed"]}
    kept = [id for id in sorted(lengths, key=lengths.get) if id in reviewed and approved[id] > 14]
    for name in names[2:]:
        key = "id" if name == "services" else "service_id"
        tables[name] = [row for row in tables[name] if row[key] in kept[:6]]
    documents[next(r["document_id"] for r in tables["validation"] if r["positive"])]["text"] = (
        BOT_WALL
    )
    folder = tmp_path_factory.mktemp("corpus")
    for name, rows in tables.items():
        content = "".join(json.dumps(row) + "\n" for row in rows).encode()
        if name in ("documents", "points"):
            (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress(content))
        else:
            (folder / f"{name}.jsonl").write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def score_py(real_corpus, corpus):
    script = real_corpus.resolve().parent / "tools" / "score.py"
    if not script.is_file():
        pytest.skip(f"The benchmark's own scorer is not beside the corpus, at {script}")

    def run(*arguments):
        command = [sys.executable, script, "--corpus", corpus, "--validation", *arguments]
        result = subprocess.run(command, capture_output=True, check=True, timeout=240)
        return json.loads(result.stdout.splitlines()[-1])

    return run


@pytest.fixture
def scanned(smallprint, real_hub, score_py, tmp_path):
    """By a released model, because the tiny one finds too little in real policies."""
    documents, out = tmp_path / "documents", tmp_path / "results.jsonl"
    score_py("--write-documents", documents)
    smallprint("scan", "--all", documents, "--out", out, "--model", FORMAT_3)
    return out


@pytest.fixture(scope="module")
def evaluate(command):
    def run(corpus, *arguments):
        words = ("evaluate", corpus, "--split", "validation", "--format", "json")
        return json.loads(command(*words, *arguments))

    return run


@pytest.fixture(scope="module")
def results(evaluate, corpus):
    return evaluate(corpus)


def test_figures_agree_with_score_py(evaluate, corpus, score_py, scanned):
    results = evaluate(corpus, "--model", FORMAT_3)
    on_volunteer_labels = evaluate(corpus, "--model", FORMAT_3, "--volunteer-labels")
    for ours, flags in ((results, []), (on_volunteer_labels, ["--volunteer-labels"])):
        theirs = score_py("--results", scanned, *flags)
        assert theirs["refused"] >= 1
        assert {name: ours["summary"][name] for name in theirs} == pytest.approx(theirs, abs=1e-4)
        for name in FIGURES:
            assert ours["models"][0]["overall"][name] == pytest.approx(theirs[name], abs=1e-4)
    assert on_volunteer_labels["summary"]["precision"] < results["summary"]["precision"]


def test_grades_agree_with_score_py(results, score_py):
    theirs = score_py("--grades", "--command", shlex.join([sys.executable, "-m", "smallprint"]))
    assert results["models"][0]["grades"]["with_retired_cases"] == theirs


def test_one_case_scores_only_its_pairs_with_the_same_figures(command, corpus, results, tmp_path):
    row = max(results["cases"], key=lambda row: row["positives"])
    printed = command(
        *("evaluate", corpus, "--split", "validation", "--case", row["case_id"], "--out", tmp_path),
        *("--model", "default", "--model", "default"),
    )
    assert "default (2) minus default (1)  +0.000  [+0.000, +0.000]" in printed
    narrowed = json.loads((tmp_path / "evaluation.json").read_bytes())
    assert [narrowed["cases"][0][name] for name in FIGURES] == [row[name] for name in FIGURES]
    pairs = row["positives"] + row["negatives"] - narrowed["summary"]["refused"]
    assert narrowed["models"][0]["scored_pairs"] == pairs
    assert "grades" not in narrowed["summary"]


def test_an_export_is_evaluated_on_its_points(smallprint, real_hub, evaluate, corpus, tmp_path):
    export, out = tmp_path / "export", tmp_path / "out"
    for command in (("import", corpus), ("export", export)):
        result = smallprint(*command, SMALLPRINT_HOME=tmp_path / "home")
        assert result.returncode == 0, result.stderr
    results = evaluate(export, "--out", out, "--model", FORMAT_3)
    assert results["labelling"]["source"] == "points"
    assert results["summary"]["ap"] > 0.7
    assert results == json.loads((out / "evaluation.json").read_bytes())
    grades, page = results["models"][0]["grades"], (out / "report.html").read_text("utf-8")
    assert grades["services"]
    assert ("Cases that push grades wrong" in page) == bool(grades["misleading_cases"])


def test_an_unwritable_folder_is_reported_before_scoring(smallprint, corpus, tmp_path):
    (tmp_path / "file").touch()
    result = smallprint(
        "evaluate", corpus, "--split", "validation", "--out", tmp_path / "file" / "report"
    )
    assert result.returncode == 1
    assert "Choose another --out" in result.stderr
    assert "Scoring" not in result.stderr
