import json

import pytest
from sample_corpus import TERMS
from tiny_languages import (
    ARBITRATION,
    FRENCH,
    FRENCH_CLAUSES,
    MORAL_RIGHTS,
    POLISH,
    tiny_multilingual_model,
)
from typer.testing import CliRunner

from smallprint.cli import app
from smallprint.errors import ScanError


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in this process, in a folder with a text in each language and two models."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("smallprint.cli.show_log", lambda: None)
    for name, text in {"en": TERMS, "fr": FRENCH, "pl": POLISH}.items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-8")
    tiny_multilingual_model().save(tmp_path / "first")
    tiny_multilingual_model("next").save(tmp_path / "next")
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def words(result):
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_a_report_says_why_an_experimental_language_has_no_grade(run, form):
    page = words(run(f"analyze pl.txt --model first --format {form}"))
    assert "No grade: the language is experimental" in page
    assert "not been shown to read Polish reliably" in page
    assert "not checked in Polish" in page
    assert "sąd arbitrażowy" in page


def test_the_html_report_marks_each_documents_language(run):
    page = run("analyze en.txt fr.txt --model first --format html").stdout
    assert all(
        f'<{tag} lang="{code}">' in page for tag in ("div", "blockquote") for code in ("en", "fr")
    )


def test_rules_apply_in_every_language(run):
    french = run(f"analyze fr.txt --model first --fail-on {ARBITRATION}")
    assert (french.exit_code, "fr.txt:5:" in french.stdout) == (3, True)
    assert run("analyze pl.txt --model first --fail-on bad").exit_code == 3
    graded = run("analyze pl.txt --model first --fail-on A")
    assert (graded.exit_code, "cannot check a grade in Polish" in graded.stderr) == (0, True)
    mixed = run("analyze en.txt fr.txt --model first --fail-on blocker")
    assert f"Case {MORAL_RIGHTS}," not in mixed.stdout


def test_versions_in_different_languages_are_not_compared(run):
    result = run("diff en.txt fr.txt --model first")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "is in English, and the new one in French" in result.stderr


def test_a_french_negation_is_no_minor_edit(run, tmp_path):
    denied = (
        "Vous ne renoncez pas à votre droit moral sur les contenus que vous publiez sur le service."
    )
    (tmp_path / "new.txt").write_text(FRENCH.replace(FRENCH_CLAUSES[5], denied), "utf-8")
    (edit,) = json.loads(run("diff fr.txt new.txt --model first --format json").stdout)["edits"]
    assert (edit["new"]["quote"], edit["importance"] != "minor") == (denied, True)


def test_cases_gives_a_languages_own_calibration(run):
    def experimental(language):
        rows = json.loads(run(f"cases --model first --format json --language {language}").stdout)
        return next(row["experimental"] for row in rows if row["case_id"] == MORAL_RIGHTS)

    assert (experimental("en"), experimental("FR")) == (False, True)
    assert run("cases --language ja").exit_code == 2


def test_a_scan_resumes_with_what_can_now_be_read(run, tmp_path):
    scan = "scan en.txt fr.txt --out out.jsonl --csv table.csv"
    assert "1 unsupported_language" in run(scan).stderr
    assert "Scanned 1, already done 1: 2 ok" in run(f"{scan} --model first").stderr
    assert "Scanned 0, already done 2" in run(f"{scan} --model first").stderr
    header, *rows = (line.split(",") for line in (tmp_path / "table.csv").read_text().splitlines())
    assert [row[header.index(f"case_{MORAL_RIGHTS}")] == "" for row in rows] == [False, True]
    with pytest.raises(ScanError, match="another model"):
        run(f"{scan} --model next")
