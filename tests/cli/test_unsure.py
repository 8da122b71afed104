import json

import pytest
from sample_corpus import WAIVER
from tiny_model import MIXED_TERMS, tiny_model_with_odds


@pytest.fixture(scope="module")
def with_odds(smallprint, tmp_path_factory):
    tiny_model_with_odds().save(folder := tmp_path_factory.mktemp("odds") / "model")
    return lambda *arguments: smallprint(*arguments, "--model", folder, stdin=MIXED_TERMS)


@pytest.mark.parametrize(
    ("flags", "listed"), [([], False), (["--unsure"], True), (["--all"], True)]
)
def test_analyze_lists_unsure_findings_when_asked(with_odds, flags, listed):
    assert ("UNSURE FINDINGS (3)" in with_odds("analyze", "-", *flags).stdout) == listed


def test_json_and_fail_on_keep_every_found_finding(with_odds):
    result = with_odds("analyze", "-", "--format", "json", "--fail-on", "blocker")
    unsure = {f["case_id"] for f in json.loads(result.stdout)["findings"] if not f["shown"]}
    assert (unsure, result.returncode) == ({117, 118, 183}, 3)
    assert [with_odds("analyze", "-", "--fail-on", rule).returncode for rule in "DE"] == [3, 0]


def test_diff_prints_an_edit_without_its_unsure_case(with_odds, tmp_path):
    (old := tmp_path / "old.md").write_text(MIXED_TERMS.replace(WAIVER, ""))
    text = with_odds("diff", old, "-").stdout
    (added,) = json.loads(with_odds("diff", old, "-", "--format", "json").stdout)["added"]
    assert (added["case_id"], added["shown"]) == (117, False)
    assert (WAIVER in text, "1 unsure change is left out" in text) == (True, True)
    assert (added["title"] in text, "gained" in text.lower()) == (False, False)
    assert added["title"] in with_odds("diff", old, "-", "--unsure").stdout


def test_cases_says_which_can_be_shown(with_odds):
    rows = json.loads(with_odds("cases", "--format", "json").stdout)
    never = {row["case_id"] for row in rows if row["checked"] and not row["can_be_shown"]}
    assert never == {118, 140, 294, 494}
    assert "as a creator (found, but never shown)" in with_odds("cases").stdout
