import json

import pytest
import typer
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER
from typer.testing import CliRunner

from smallprint import SmallprintError
from smallprint.cli.analyze import analyze


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Run the command in this process, on a file with this text."""
    monkeypatch.chdir(tmp_path)
    (app := typer.Typer()).command()(analyze)

    def check(text, *arguments, name="terms.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return CliRunner().invoke(app, [name, *arguments], catch_exceptions=False)

    return check


def places(output, case=117):
    return [line.partition(": ")[0] for line in output.splitlines() if f"[Case {case}," in line]


@pytest.mark.parametrize(
    ("rule", "status"),
    [("117", 3), ("BAD", 3), ("neutral", 3), ("118, 117", 3), ("118", 0), ("blocker", 0)]
    + [(wrong, 2) for wrong in ("good", "F", "386", "", "117;118")],
)
def test_the_exit_status(check, rule, status):
    assert check(f"{WAIVER}\n\nYou must be 16 years old.", "--fail-on", rule).exit_code == status


def test_a_grade_stands_for_worse_ones_too(check, driftwood, quietpost):
    assert check(driftwood.read_text("utf-8"), "--fail-on", "d").exit_code == 3
    assert check(quietpost.read_text("utf-8"), "--fail-on", "D").exit_code == 0


def test_an_unread_document_is_a_failure_and_not_a_pass(check):
    assert check("404 Not Found", "--fail-on", "bad").exit_code == 1


def test_each_passage_has_its_line(check):
    result = check(TERMS.replace("\n", "\r\n"), "--fail-on", "117")
    assert places(result.stdout) == ["terms.txt:3", "terms.txt:7"]
    bold = WAIVER.replace("waive", "<b>waive</b>")
    page = f"<html>\n<title>Terms</title>\n<meta content='{WAIVER}'>\n<p>\n{bold}</p>"
    result = check(page, "--fail-on", "117", "--format", "json", name="terms.html")
    assert places(result.stderr) == ["terms.html:5"]
    assert json.loads(result.stdout)["findings"]


def test_an_accepted_passage_may_move_but_not_change(check, tmp_path):
    rule = ("--fail-on", "117", "--accepted", "accepted.json")
    with pytest.raises(SmallprintError, match="--accept to create"):
        check(WAIVER, *rule)
    assert check(WAIVER, *rule, "--accept").exit_code == 0
    file = json.loads((path := tmp_path / "accepted.json").read_text())
    file["accepted"][0]["reason"] = "Décidé"
    path.write_text(json.dumps(file, ensure_ascii=False), "utf-16")
    assert check(f"# Terms\n\n4.1 **{WAIVER}**", *rule).exit_code == 0
    assert check(WAIVER.replace("a class", "any class"), *rule).exit_code == 3
    assert places(check(TERMS, *rule).stdout) == ["terms.txt:7"]
    check(TERMS, *rule, "--accept")
    entries = json.loads(path.read_bytes())["accepted"]
    assert [(e["quote"], e.get("reason")) for e in entries] == [
        (WAIVER, "Décidé"),
        (SECOND_WAIVER, None),
    ]
    path.write_text('{"format": 1, "accepted": [{"case_id": 117}]}')
    assert check(TERMS, *rule).exit_code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 1, "accepted": [{"case_id": 117, "qoute": "x"}]}', "unknown field `qoute`"),
        ('{"format": 1,\n"accepted": [,]}', "line 2"),
        ('{"format": 2}', "later release"),
        ("[" * 100_000, "not a file of accepted findings"),
    ],
    ids=["key", "syntax", "format", "nesting"],
)
def test_a_bad_file_is_explained_and_left_alone(check, tmp_path, content, cause):
    (path := tmp_path / "accepted.json").write_text(content)
    with pytest.raises(SmallprintError, match=cause):
        check(WAIVER, "--fail-on", "bad", "--accepted", path.name, "--accept")
    assert path.read_text() == content
