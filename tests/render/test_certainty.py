import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser
from tiny_model import MIXED_TERMS, tiny_model_with_odds

from smallprint.analysis.diff import Changes, Grades, Rewording
from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.render.certainty import grade_words, sureness
from smallprint.render.diff import changed_cases, summary
from smallprint.render.html import to_html
from smallprint.render.markdown import to_markdown
from smallprint.render.terminal import to_terminal
from smallprint.report import Grade
from smallprint.text.reading import read_text

CATALOGUE = load_catalogue()


def terminal(report, **options):
    return " ".join(to_terminal(report, CATALOGUE, 100, **options).plain.split())


def markdown(report, **options):
    html = MarkdownIt().render(to_markdown(report, CATALOGUE, **options))
    return LexborHTMLParser(html).text()


def html(report, **options):
    return LexborHTMLParser(to_html(report, CATALOGUE, **options))


@pytest.fixture(scope="module")
def report():
    return Engine(tiny_model_with_odds()).report([read_text(MIXED_TERMS, "terms.md")])


@pytest.mark.parametrize(
    ("probability", "words"), [(1.0, "99%"), (0.996, "99%"), (0.934, "93%"), (0.0, "1%")]
)
def test_nothing_is_called_certain(probability, words):
    assert sureness(probability, "strong") == f"{words} likely to be right"
    assert sureness(None, "strong") == "strong"


@pytest.mark.parametrize(
    ("letters", "words"),
    [("C", "C"), ("CD", "C or D (best estimate C)"), ("BCD", "B to D (best estimate C)")],
)
def test_the_range_leads(letters, words):
    grade = Grade(letter="C", range=tuple(letters), complete=True, good=2, bad=1, blocker=0)
    assert grade_words(grade) == words


@pytest.mark.parametrize("render", [terminal, markdown])
def test_unsure_findings_are_counted_and_one_flag_away(report, render):
    page, more = render(report), render(report, unsure=True)
    assert "Provisional grade C or D (best estimate D)" in page
    assert re.search(
        r"9[4-6]% likely to be right, seen in \d+% of services · under “Disputes”", page
    )
    assert "3 unsure findings are left out. Add --unsure" in page
    assert ("class action" in page, "class action" in more) == (False, True)
    assert re.search(
        r"bad, [45]\d% likely to be right, seen in \d+% of services, not counted: unsure", more
    )
    assert "left out" not in more


@pytest.mark.parametrize("render", [terminal, markdown, lambda report: html(report).text()])
def test_a_report_says_how_far_to_trust_it(report, render):
    page = render(report)
    assert "model-labelled reading for 92%, and the single letter matched it for 71%" in page
    assert "commonest letter would match 44%" in page
    assert CATALOGUE[118].title in page.partition("cannot vouch for")[2]


def test_the_page_folds_unsure_findings_and_does_not_mark_them(report):
    page = html(report)
    folded = {article.id for article in page.css("details:not([open]) article")}
    assert folded == {"case-117", "case-118", "case-183"}
    assert {mark.text() for mark in page.css("mark")} == {
        finding.quote for finding in report.findings if finding.shown
    }
    assert page.css("#quote-117")
    assert html(report, unsure=True).css("details[open]")


def test_a_heading_stays_text(report):
    heading = "<img src=x> [a](b) *c* \x1b[2J"
    findings = tuple(replace(finding, heading=heading) for finding in report.findings)
    hostile = replace(report, findings=findings)
    for page in (terminal(hostile), markdown(hostile), html(hostile).text()):
        assert "under “<img src=x> [a](b) *c* \ufffd[2J”" in page


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("shown", "shown", [("reworded", True, True)]),
        ("unsure", "shown", [("gained", False, True)]),
        ("shown", "unsure", [("lost", True, False)]),
        ("shown", "counted elsewhere", [("reworded", True, False)]),
        ("unsure", "unsure", []),
    ],
)
def test_a_change_quotes_only_what_is_shown(report, old, new, told):
    sides = (
        replace(report.findings[0], shown=side == "shown", counts_toward_grade=side != "unsure")
        for side in (old, new)
    )
    grades = Grades(report.grade, report.grade)
    changes = Changes(model="m", grade=grades, reworded=[Rewording(118, *sides)])
    assert [(c.kind, bool(c.old_quote), bool(c.new_quote)) for c in changed_cases(changes)] == told
    assert summary(changes).endswith("stays C or D (best estimate D).")
