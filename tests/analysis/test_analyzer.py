import json
import multiprocessing
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from analysis.checks import TRACKING, assert_consistent, by_case, found

import smallprint
from smallprint.cases import UNQUOTABLE, load_catalogue


def test_the_public_names():
    assert set(smallprint.__all__) >= {
        *("Analyzer", "Report", "Grade", "Document", "Finding", "Passage"),
        *("SmallprintError", "ModelError"),
    }


def test_an_unfriendly_policy(analyzer, driftwood):
    report = analyzer.analyze(driftwood)
    assert report.grade.letter in ("D", "E")
    assert "moral rights" in by_case(report)[118].quote
    assert "class" in by_case(report)[117].quote.lower()
    assert report.findings[0].rating == "blocker"
    assert all(finding.found and not finding.experimental for finding in report.findings)
    assert_consistent(report)


def test_a_friendly_policy_is_not_accused_of_what_it_denies(analyzer, quietpost):
    report = analyzer.analyze(quietpost)
    assert report.grade.letter in ("A", "B")
    assert 193 in found(report)
    assert not found(report) & {*TRACKING, 117, 239, 339, 396}


def test_a_denial_is_not_reported_as_its_claim(analyzer):
    assert 323 in found(analyzer.analyze_text("We use tracking pixels."))
    assert (
        not found(analyzer.analyze_text("We do not use tracking pixels.", all_cases=True))
        & TRACKING
    )


def test_the_veto_outweighs_a_claims_strongest_words(analyzer):
    assert 117 not in found(analyzer.analyze_text("You do not waive your right to a class action."))


def test_a_list_item_is_judged_with_its_lead_in(analyzer):
    items = "\n- send you a newsletter\n- use web beacons and tracking pixels"
    finding = by_case(analyzer.analyze_text("We may:" + items))[323]
    assert (finding.lead_in, finding.quote) == ("We may:", "use web beacons and tracking pixels")
    assert 323 not in found(analyzer.analyze_text("We will never:" + items))


def test_every_case_is_either_reported_on_or_listed_as_not_checked(analyzer, driftwood):
    everything = analyzer.analyze(driftwood, all_cases=True)
    assert (
        set(everything.not_checked)
        == UNQUOTABLE
        == load_catalogue().keys() - by_case(everything).keys()
    )
    usual = analyzer.analyze(driftwood)
    experimental = {finding.case_id for finding in everything.findings if finding.experimental}
    assert set(usual.not_checked) == UNQUOTABLE | experimental
    assert usual.grade == everything.grade
    assert_consistent(everything)


def test_several_documents_give_each_cases_best(analyzer, driftwood, quietpost, tmp_path):
    report = analyzer.analyze(tmp_path / "missing.txt", quietpost, driftwood, all_cases=True)
    alone = [by_case(analyzer.analyze(path, all_cases=True)) for path in (quietpost, driftwood)]
    assert all(f.score == max(one[f.case_id].score for one in alone) for f in report.findings)
    assert by_case(report)[118].document == 2
    assert not report.grade.complete
    assert_consistent(report)


def test_a_refused_document_has_no_findings_and_no_grade(analyzer):
    report = analyzer.analyze_text("Nous vendons vos données à des annonceurs.", all_cases=True)
    assert (report.findings, report.grade.letter, report.grade.complete) == ((), None, False)
    assert set(report.not_checked) == load_catalogue().keys()


def test_off_limits_moves_one_case_only(analyzer, driftwood):
    text = driftwood.read_text("utf-8")
    before = by_case(analyzer.analyze_text(text, all_cases=True))
    first = before.pop(118)
    barred = {118: [(first.start, first.end)]}
    after = by_case(analyzer.analyze_text(text, all_cases=True, off_limits=barred))
    second = after.pop(118)
    assert second.end <= first.start or first.end <= second.start
    assert after == before
    with pytest.raises(ValueError, match="integer Case id"):
        analyzer.analyze_text(text, off_limits={"118": [(0, 5)]})


def test_how_a_file_was_saved_changes_no_score(analyzer, driftwood, tmp_path):
    lines = driftwood.read_text("utf-8").splitlines()
    wrapped = "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in lines)
    (tmp_path / "terms.txt").write_text(wrapped, "utf-16", newline="\r\n")
    saved, clean = (
        analyzer.analyze(p, all_cases=True) for p in (tmp_path / "terms.txt", driftwood)
    )
    assert [(f.case_id, f.score) for f in saved.findings] == [
        (f.case_id, f.score) for f in clean.findings
    ]
    assert_consistent(saved)


def test_threads_can_share_an_analyzer(analyzer, driftwood, quietpost):
    paths = [driftwood, quietpost] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.analyze, paths)) == list(map(analyzer.analyze, paths))


def test_a_used_analyzer_works_after_a_fork(analyzer, quietpost):
    expected = analyzer.analyze(quietpost)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(analyzer.analyze(quietpost) != expected), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_the_json_contract(analyzer, driftwood):
    report = analyzer.analyze(driftwood)
    data = report.to_dict()
    assert json.loads(json.dumps(data)) == data
    assert (data["schema"], data["model"]) == (1, analyzer.model_version)
    assert data["grade"].keys() >= set("letter provisional complete good bad blocker".split())
    document = data["documents"][0]
    assert document.keys() >= set("source status message language sha256 url fetched_at".split())
    assert data["findings"][0].keys() >= set(
        "case_id title topic rating score threshold found level counts_toward_grade experimental "
        "conflicts_with document start end quote lead_in more_passages".split()
    )
    assert "text" not in document
    assert report.to_dict(with_text=True)["documents"][0]["text"] == driftwood.read_bytes().decode()
