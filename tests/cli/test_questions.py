"""Questions in `analyze`, `--fail-on`, `scan` and the Python API, and `scan --rows`."""

import csv
import json

import pytest
from sample_corpus import WAIVER
from typer.testing import CliRunner

from smallprint import Fact
from smallprint.cli import app
from smallprint.errors import ScanError

QUESTIONS = """
[[question]]
id = "idle"
statement = "Idle accounts are closed"
examples = [
  "We close accounts that stay idle for a year.",
  "Accounts that stay idle are closed.",
  "An idle account is closed after six months.",
]

[[question]]
id = "parcels"
statement = "Parcels are insured in transit"
examples = ["Parcels are insured.", "Our courier insures parcels.", "Insurance covers transit."]
"""
IDLE = "We close accounts that stay idle for two years."
TERMS = f"# Terms\n\n{WAIVER}\n\n## Accounts\n\n{IDLE}\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("smallprint.cli.show_log", lambda: None)
    (tmp_path / "q.toml").write_text(QUESTIONS)
    (tmp_path / "terms.md").write_text(TERMS)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_answers_are_all_that_questions_add_to_a_report(run, analyzer):
    report = json.loads(run("analyze terms.md --format json --questions q.toml").stdout)
    assert report == analyzer.analyze("terms.md", questions="q.toml").to_dict()
    (answer,) = report.pop("answers")
    assert (answer["question"], answer["found"], answer["heading"]) == ("idle", True, "Accounts")
    assert TERMS[answer["start"] : answer["end"]] == answer["quote"] == IDLE
    assert report == json.loads(run("analyze terms.md --format json").stdout)


def test_all_gives_each_question_its_best_passage(run):
    report = json.loads(run("analyze terms.md --format json --questions q.toml --all").stdout)
    found = [(answer["question"], answer["found"]) for answer in report["answers"]]
    assert found == [("idle", True), ("parcels", False)]


@pytest.mark.parametrize("command", ["analyze terms.md", "scan terms.md --out -"])
def test_a_malformed_file_is_wrong_usage(run, tmp_path, command):
    (tmp_path / "q.toml").write_text(QUESTIONS.replace("statement", "claim"))
    result = run(f"{command} --questions q.toml")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "q.toml, line 4" in result.stderr


@pytest.mark.parametrize(
    ("id", "rule", "status"),
    [
        ("idle", "IDLE", 3),
        ("idle", "118,question:idle", 3),
        ("idle", "parcels", 0),
        ("idle", "blocker", 0),
        ("idle", "idel", 2),
        ("blocker", "blocker", 2),
        ("blocker", "question:blocker", 3),
        ("118", "118", 2),
        ("1", "1", 3),
    ],
)
def test_a_rule_names_a_question(run, tmp_path, id, rule, status):
    (tmp_path / "q.toml").write_text(QUESTIONS.replace('"idle"', f'"{id}"'))
    assert run(f"analyze terms.md --questions q.toml --fail-on {rule}").exit_code == status


def test_an_accepted_answer_passes_until_another_appears(run, tmp_path):
    (tmp_path / "ok.json").write_text('{"format": 1, "accepted": [{"case_id": 117}]}')
    check = "analyze terms.md --questions q.toml --fail-on idle,117 --accepted ok.json"
    assert "terms.md:7: question: Idle accounts are closed [Question idle]" in run(check).stdout
    assert run(f"{check} --accept").exit_code == run(check).exit_code == 0
    (tmp_path / "terms.md").write_text(f"{TERMS}\nAccounts that stay idle are closed at once.")
    result = run(check)
    assert (result.exit_code, result.stdout.count("[Question idle]")) == (3, 1)
    (tmp_path / "ok.json").write_text('{"format": 1, "accepted": [{"question": "idle"}]}')
    assert run(check.replace(",117", "")).exit_code == 0


def test_a_scan_resumes_only_with_the_same_questions(run, tmp_path):
    scan = "scan terms.md --out out.jsonl"
    run(f"{scan} --questions q.toml")
    before = (tmp_path / "out.jsonl").read_text()
    assert json.loads(before)["answers"][0]["quote"] == IDLE
    (tmp_path / "moved.toml").write_text(f"# Only a comment is new.{QUESTIONS}")
    assert "already done 1" in run(f"{scan} --questions moved.toml").stderr
    (tmp_path / "q.toml").write_text(QUESTIONS.replace("six", "ten"))
    for changed in (f"{scan} --questions q.toml", scan):
        with pytest.raises(ScanError, match="same Questions"):
            run(changed)
    assert (tmp_path / "out.jsonl").read_text() == before


@pytest.fixture
def table(tmp_path, monkeypatch):
    age = Fact(kind="minimum_age", value=16, document=0, start=0, end=7, quote="# Terms")
    monkeypatch.setattr(
        "smallprint.analysis.engine.facts_in",
        lambda documents, _: (age,) if documents[0].text == TERMS else (),
    )
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [
                ["ID", "Sector", "Title", "input_title", "", "Sector", "text"],
                ["a", "=cmd()", "Acme", "x", "y", "z", TERMS],
                ["b", "Shops", "Bolt", "", "", "", "Our office opens in the morning."],
                ["c", "Banks", "Cask", "", "", "", ""],
            ]
        )


@pytest.mark.usefixtures("table")
def test_a_row_for_each_finding_fact_and_answer_and_for_inputs_without_any(run, tmp_path):
    run("scan in.csv --questions q.toml --rows rows.csv")
    rows = read_csv(tmp_path / "rows.csv")
    assert [(row["id"], row["status"], row["type"], row["key"]) for row in rows] == [
        ("a", "ok", "finding", "117"),
        ("a", "ok", "fact", "minimum_age"),
        ("a", "ok", "answer", "idle"),
        ("b", "ok", "nothing", ""),
        ("c", "empty", "unread", ""),
    ]
    finding, fact, answer, _, unread = rows
    assert (finding["title"], finding["shown"]) == ("You give up class actions", "1")
    assert (fact["value"], answer["quote"], unread["Sector"]) == ("16", IDLE, "Banks")
    assert list(finding.items())[-5:] == [
        ("Sector", "'=cmd()"),
        ("input_input_Title", "Acme"),
        ("input_title", "x"),
        ("column_5", "y"),
        ("Sector_6", "z"),
    ]


@pytest.mark.usefixtures("table")
def test_a_resumed_scan_has_every_row_even_if_an_earlier_release_began_it(run, tmp_path):
    scan = "scan in.csv --out out.jsonl --rows rows.csv"
    run(scan)
    whole = read_csv(tmp_path / "rows.csv")
    first, second, _ = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    del second["facts"]
    (tmp_path / "out.jsonl").write_text(f"{json.dumps(first)}\n{json.dumps(second)}\n")
    assert "Scanned 2, already done 1" in run(scan).stderr
    assert read_csv(tmp_path / "rows.csv") == whole


@pytest.mark.parametrize("target", ["terms.md", "q.toml", "table.csv", "-"])
def test_the_rows_overwrite_no_input_or_other_output(run, target):
    assert run(f"scan terms.md --questions q.toml --csv table.csv --rows {target}").exit_code == 2


def test_an_input_columns_name_cannot_run_as_a_formula(run, tmp_path):
    (tmp_path / "in.csv").write_text(f"=cmd(),text\nx,{IDLE}")
    run("scan in.csv --rows rows.csv")
    assert read_csv(tmp_path / "rows.csv")[0]["'=cmd()"] == "x"


def test_a_period_is_also_a_number_of_days(run, tmp_path):
    facts = [
        {"kind": "retention", "value": value, "document": 0}
        for value in ("P30D", "P12M", "P1.5Y", "P2W", "PT12H", "PayPal")
    ]
    run("scan terms.md --out out.jsonl")
    report = json.loads((tmp_path / "out.jsonl").read_text())
    (tmp_path / "out.jsonl").write_text(json.dumps(report | {"facts": facts}))
    run("scan terms.md --out out.jsonl --rows rows.csv")
    days = [row["days"] for row in read_csv(tmp_path / "rows.csv") if row["type"] == "fact"]
    assert days == ["30", "365", "547.5", "14", "0.5", ""]
