import json

import pytest
from sample_corpus import TERMS
from watched import DATED, WORSE, Vendors, run

from smallprint.analysis.diff import Changes, Grades, compare
from smallprint.gating.changes import parse_change_rules
from smallprint.report import Grade
from smallprint.text.reading import read_text


@pytest.mark.parametrize(
    ("old", "new", "hit"),
    [
        (TERMS, WORSE, ["blocker", "BAD", "118", "change"]),
        (WORSE, TERMS, ["change"]),
        (DATED, DATED.replace("3 May", "9 June"), ["change"]),
        (WORSE, WORSE.upper(), []),
    ],
)
def test_rules_apply_to_what_was_gained(engine, old, new, hit):
    changes = compare(engine, *(engine.examine([read_text(text, "")]) for text in (old, new)))
    assert hit == [
        rule
        for rule in ("blocker", "BAD", "118", "117", "change")
        if any(parse_change_rules([rule], engine.covered()).failures(changes))
    ]


@pytest.mark.parametrize(
    ("old", "new", "fails"),
    [
        ("C", "D", True),
        ("D", "E", True),
        (None, "D", True),
        ("B", "C", False),
        ("D", "D", False),
        ("E", "D", False),
        ("E", None, False),
    ],
)
def test_a_letter_fails_when_the_grade_falls_to_it(old, new, fails):
    grades = (Grade(letter=each, complete=True, good=0, bad=0, blocker=0) for each in (old, new))
    changes = Changes(model="", grade=Grades(*grades))
    assert any(parse_change_rules(["d"], ()).failures(changes)) == fails


@pytest.mark.parametrize("rule", ["", "good", "change,F", "294", "99999"])
def test_a_rule_that_could_never_be_hit_is_refused(engine, rule):
    with pytest.raises(ValueError, match="is not `change`"):
        parse_change_rules([rule], engine.covered())


def test_diff_exits_with_3_unless_a_version_is_unreadable(tmp_path):
    old, new, empty = (Vendors(tmp_path).publish(t, str(len(t))) for t in (TERMS, WORSE, ""))
    result = run("diff", old, new, "--fail-on", "blocker", "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["edit_count"]) == (3, 1)
    assert result.stderr.startswith("Gained: blocker: ")
    assert run("diff", new, old, "--fail-on", "blocker").exit_code == 0
    assert run("diff", old, empty, "--fail-on", "change").exit_code == 1
    assert run("diff", old, new, "--fail-on", "worse").exit_code == 2
