import json
import sys

import pytest
from sample_corpus import TERMS

from smallprint.cli import app


def test_the_report_is_plain_in_a_pipe_and_under_no_color(smallprint, driftwood):
    piped = smallprint("analyze", driftwood)
    assert piped.returncode == 0
    assert piped.stdout.startswith("Provisional grade")
    assert "\x1b" not in piped.stdout
    assert "31m" in smallprint("analyze", driftwood, FORCE_COLOR=1, TERM="xterm").stdout
    assert (
        "31m"
        not in smallprint("analyze", driftwood, FORCE_COLOR=1, TERM="xterm", NO_COLOR=1).stdout
    )


@pytest.mark.parametrize(
    ("in_terminal", "options", "full"),
    [
        (True, "", False),
        (True, "--full", True),
        (True, "--unsure", True),
        (True, "--format markdown", True),
        (False, "", True),
        (False, "--summary", False),
    ],
)
def test_only_a_terminal_gets_the_summary_unasked(
    capsys, monkeypatch, tmp_path, in_terminal, options, full
):
    (terms := tmp_path / "terms.md").write_text(TERMS)
    monkeypatch.setattr("smallprint.cli.show_log", lambda: None)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: in_terminal)
    app(["analyze", str(terms), *options.split()], standalone_mode=False)
    printed = capsys.readouterr().out.lower()
    assert "deserves attention" in printed
    assert ("cases with model" in " ".join(printed.split())) == full
    assert ("add --full" in printed) != full


def test_standard_input_gives_what_the_library_gives(smallprint, analyzer, quietpost):
    text = quietpost.read_text("utf-8")
    result = smallprint("analyze", "-", "--format", "json", "--all", "--with-text", stdin=text)
    expected = analyzer.analyze_text(text, source="-", all_cases=True).to_dict(with_text=True)
    assert json.loads(result.stdout) == expected


@pytest.mark.parametrize(
    ("name", "start"), [("text", "Prov"), ("markdown", "# Prov"), ("html", "<!doc")]
)
def test_formats_survive_an_ascii_terminal(fresh_python, quietpost, name, start):
    result = fresh_python("analyze", quietpost, "--format", name, PYTHONIOENCODING="ascii")
    assert result.stdout.startswith(start)


def test_a_bad_source_fails_but_the_report_is_printed(smallprint, driftwood):
    result = smallprint("analyze", driftwood, "missing.md", "--format", "json")
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert [document["status"] for document in report["documents"]] == ["ok", "unreadable"]
    assert "missing.md: No such file" in result.stderr


@pytest.mark.parametrize(
    "arguments", [(), ("-", "-"), ("a.txt", "--format", "pdf"), ("a.txt", "--summary", "--all")]
)
def test_wrong_usage(smallprint, arguments):
    assert smallprint("analyze", *arguments).returncode == 2


def test_a_bad_model_folder(smallprint, driftwood, tmp_path):
    result = smallprint("analyze", driftwood, "--model", tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "not a model folder" in result.stderr


def test_after_prepare_neither_the_hub_nor_torch_is_imported(smallprint, fresh_python, driftwood):
    assert smallprint("prepare").returncode == 0
    result = fresh_python("analyze", driftwood, PYTHONPROFILEIMPORTTIME=1)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"torch", "sklearn", "onnx", "huggingface_hub", "chardet"}
    assert not any(name.startswith("smallprint.text.formats") for name in imported)


def test_first_use_without_a_network_says_what_to_do(fresh_python, driftwood, tmp_path):
    offline = {"HF_HUB_OFFLINE": 1, "HF_HUB_CACHE": tmp_path, "XDG_CACHE_HOME": tmp_path}
    result = fresh_python("analyze", driftwood, SMALLPRINT_DEBUG=1, **offline)
    assert result.returncode == 1
    assert "smallprint prepare" in result.stderr


def test_cases_lists_measured_quality(smallprint):
    rows = {
        row["case_id"]: row for row in json.loads(smallprint("cases", "--format", "json").stdout)
    }
    assert len(rows) == 237
    assert not rows[491]["checked"]
    for row in rows.values():
        if row["checked"]:
            assert row["threshold"] <= row["likely"] <= row["strong"]
        if row["experimental"] is False:
            assert row["quality"]["positives"] >= 5
            assert row["quality"]["f1.5"] >= 0.6
    assert rows[117]["title"] in smallprint("cases").stdout
