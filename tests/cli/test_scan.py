import json
from pathlib import Path

import pytest
from filelock import FileLock


@pytest.fixture
def folder(tmp_path, driftwood, quietpost):
    folder = tmp_path / "policies"
    (folder / "more").mkdir(parents=True)
    (folder / "a.md").write_bytes(driftwood.read_bytes())
    (folder / "b.txt").write_bytes(b"")
    (folder / "more" / "c.TXT").write_bytes(quietpost.read_bytes())
    (folder / "logo.png").write_bytes(b"\x89PNG")
    (folder / ".hidden.txt").write_bytes(b"We sell data.")
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def statuses(lines):
    documents = [json.loads(line)["documents"][0] for line in lines.splitlines()]
    return [(Path(document["source"]).name, document["status"]) for document in documents]


def test_one_report_a_line_with_failures_included(smallprint, analyzer, folder):
    result = smallprint("scan", folder, folder / "a.md", folder / "gone.txt", "--out", "-")
    assert result.returncode == 1
    assert statuses(result.stdout) == [
        ("a.md", "ok"),
        ("b.txt", "empty"),
        ("c.TXT", "ok"),
        ("gone.txt", "unreadable"),
    ]
    assert "passed over" in result.stderr
    first = json.loads(result.stdout.splitlines()[0])
    assert first.items() >= analyzer.analyze(folder / "a.md").to_dict().items()


@pytest.mark.parametrize("missing_bytes", [1, 2, 40])
def test_a_scan_cut_short_resumes_to_the_same_file(smallprint, folder, out, missing_bytes):
    smallprint("scan", folder, "--out", out)
    whole = out.read_bytes()
    out.write_bytes(whole[:-missing_bytes])
    result = smallprint("scan", folder, "--out", out)
    assert out.read_bytes() == whole
    assert f"already done {3 if missing_bytes == 1 else 2}" in result.stderr


def test_a_changed_file_replaces_its_report_and_others_are_kept(smallprint, folder, out):
    smallprint("scan", folder, "--out", out)
    (folder / "b.txt").write_text("We sell your data.")
    result = smallprint("scan", folder / "more" / ".." / "b.txt", "--out", out)
    assert result.returncode == 0
    assert statuses(out.read_text()) == [("a.md", "ok"), ("c.TXT", "ok"), ("b.txt", "ok")]


def test_files_of_one_name_in_two_folders_keep_their_own_reports(
    smallprint, folder, out, monkeypatch
):
    (folder / "more" / "a.md").write_text("We sell your data.")
    for place in (folder, folder / "more"):
        monkeypatch.chdir(place)
        smallprint("scan", "a.md", "--out", out)
    both = out.read_text()
    assert statuses(both) == [("a.md", "ok")] * 2
    (folder / "a.md").unlink()
    smallprint("scan", folder / "a.md", "--out", out)
    assert out.read_text() == both


def test_a_policy_in_another_format_is_a_failure_not_a_gap(smallprint, tmp_path):
    (tmp_path / "terms.pdf").write_bytes(b"%PDF-1.7")
    assert statuses(smallprint("scan", tmp_path, "--out", "-").stdout) == [
        ("terms.pdf", "unreadable")
    ]


def test_other_options_do_not_mix_into_a_file(smallprint, folder, out):
    smallprint("scan", folder, "--out", out)
    before = out.read_bytes()
    assert "other options" in smallprint("scan", folder, "--all", "--out", out).stderr
    assert out.read_bytes() == before


@pytest.mark.parametrize("content", ["my notes", '{"schema": 1, "mine": true}\n'])
def test_someone_elses_file_is_left_alone(smallprint, folder, out, content):
    out.write_text(content)
    result = smallprint("scan", folder, "--out", out)
    assert (result.returncode, out.read_text()) == (1, content)
    assert "line 1" in result.stderr


def test_two_scans_cannot_write_one_file(smallprint, folder, out):
    with FileLock(out.with_name(f".{out.name}.lock")):
        assert "Another scan" in smallprint("scan", folder, "--out", out).stderr


def test_a_table_gives_a_table_of_the_chosen_cases(smallprint, out, tmp_path):
    table, matrix = tmp_path / "in.csv", tmp_path / "matrix.csv"
    table.write_text("id,text\n=1,You waive your right to a class action.\nb,No refunds.\nc,\n")
    command = ("scan", table, "--out", out, "--csv", matrix, "--case", 396, "--case", 117)
    smallprint(*command, "--jobs", 1)
    first = json.loads(out.read_text().splitlines()[0])
    assert (first["id"], [finding["case_id"] for finding in first["findings"]]) == ("=1", [117])
    assert len(first["not_checked"]) == 235
    table.write_text(table.read_text().replace("No refunds.", "You waive class actions."))
    assert "already done 2" in smallprint(*command).stderr
    assert matrix.read_text("utf-8-sig").splitlines() == [
        "id,source,status,provisional_grade,case_117,case_396",
        f"'=1,{table}:2,ok,,1,0",
        f"b,{table}:3,ok,,1,0",
        f"c,{table}:4,empty,,,",
    ]


@pytest.mark.parametrize(
    "options", [(), ("--csv", "in.csv"), ("--out", "-", "--case", 1), ("--out", "-", "--jobs", 0)]
)
def test_wrong_usage(smallprint, options):
    assert smallprint("scan", "in.csv", *options).returncode == 2
