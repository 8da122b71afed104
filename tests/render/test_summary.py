from dataclasses import replace

import pytest
from invented_reports import CATALOGUE, finding
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from smallprint import Question
from smallprint.render.html import to_html
from smallprint.render.markdown import to_markdown
from smallprint.render.terminal import to_terminal
from smallprint.report import Answer, Document, Fact, Grade, LanguageRead, Report

LOGS, COLLECTS = "We keep server logs for 30 days.", "We collect your name and fingerprint."
IDLE, ARBITRATES = "We close idle accounts.", "All disputes go to arbitration."
TEXT = "\n\n".join((LOGS, COLLECTS, IDLE, ARBITRATES))
QUESTIONS = [
    Question(id=id, statement=statement, examples=["One clause", "Another", "A third"])
    for id, statement in (("idle", "Idle accounts are closed"), ("war", "War is an excuse"))
]


def at(quote):
    start = TEXT.index(quote)
    return {"document": 0, "start": start, "end": start + len(quote), "quote": quote}


def answer(question, **fields):
    return Answer(question=question.id, statement=question.statement, score=0.5, **fields)


REPORT = Report(
    model="m",
    grade=Grade(letter="D", range=("C", "D"), complete=True, good=0, bad=3, blocker=0),
    documents=(Document(source="terms.md", status="ok", text=TEXT),),
    not_checked=(),
    findings=(finding(339, **at(ARBITRATES)), finding(117, probability=0.8, **at(ARBITRATES))),
    facts=(
        Fact(kind="data_collected", value="name", **at(COLLECTS)),
        Fact(kind="data_collected", value="biometrics", **at(COLLECTS)),
        Fact(kind="retention", value="P30D", **at(IDLE)),
        Fact(kind="retention", value="P30D", subject="server logs", **at(LOGS)),
    ),
    answers=(answer(QUESTIONS[0], found=True, **at(IDLE)),),
)


def terminal(report, **options):
    return to_terminal(report, CATALOGUE, 100, **options).plain


def markdown(report, **options):
    return LexborHTMLParser(MarkdownIt().render(to_markdown(report, CATALOGUE, **options))).text()


def html(report, **options):
    return LexborHTMLParser(to_html(report, CATALOGUE, **options)).body.text()


@pytest.fixture(params=[terminal, markdown, html])
def render(request):
    return lambda *arguments, **options: " ".join(request.param(*arguments, **options).split())


def test_the_summary_in_a_terminal():
    assert terminal(REPORT, full=False, questions=QUESTIONS).splitlines()[2:-3] == [
        "",
        "DESERVES ATTENTION",
        "  You must settle disputes by binding arbitration (bad, seen in 50% of services)",
        "    “All disputes go to arbitration.” terms.md:7",
        "    Also: You give up class actions",
        "",
        "YOUR QUESTIONS",
        "  Idle accounts are closed (found)",
        "    “We close idle accounts.” terms.md:5",
        "  War is an excuse (not found)",
        "",
        "FACTS",
        "  Data collected: biometrics, name",
        "  Data kept for: 30 days (server logs)",
        "  Trains AI on your data: not found",
    ]


def test_a_commitment_that_shares_a_concerns_quote_is_marked_as_good(render):
    report = replace(REPORT, findings=(*REPORT.findings, finding(193, **at(ARBITRATES))))
    assert f"{CATALOGUE[193].title} (good)" in render(report, full=False)


def test_a_summary_repeats_the_grade_only_if_that_scrolls_out_of_view():
    tall, short = (terminal(REPORT, full=False, height=height) for height in (50, 10))
    assert short == f"{tall}Provisional grade C or D (best estimate D).\n"


def test_only_the_full_report_quotes_facts_and_repeats_a_shared_quote(render):
    short, full = render(REPORT, full=False), render(REPORT)
    assert (short.count(ARBITRATES), LOGS in short, "Add --full" in short) == (1, False, True)
    assert f"Data collected: name, biometrics “{COLLECTS}” terms.md:3" in full
    assert "Add --full" not in full


def test_a_closest_passage_is_no_answer(render):
    report = replace(REPORT, answers=(answer(QUESTIONS[1], found=False, **at(IDLE)),))
    assert IDLE not in render(report, full=False)
    assert f"War is an excuse “{IDLE}” not found, closest passage only" in render(report)


@pytest.mark.parametrize(
    ("doubt", "reason"),
    [
        ({"shown": False}, "unsure"),
        ({"shown": False, "experimental": True}, "experimental"),
        ({"conflicts_with": (335,)}, "outweighed by “You are not bound to arbitration”"),
    ],
)
def test_a_finding_says_why_it_is_not_counted(render, doubt, reason):
    doubted = finding(339, counts_toward_grade=False, **at(ARBITRATES), **doubt)
    assert f"not counted: {reason}" in render(replace(REPORT, findings=(doubted,)), unsure=True)


def test_what_a_language_cannot_check_is_not_called_not_found(render):
    finnish = LanguageRead(
        language="fi", experimental=True, facts_not_checked=("retention",), answers_questions=False
    )
    report = replace(REPORT, findings=(), facts=(), answers=(), languages=(finnish,))
    page = render(report, full=False, questions=QUESTIONS)
    assert page.count("not checked in this language") == 3
    assert "not been shown to read Finnish reliably" in page


def test_a_facts_words_and_a_statement_stay_text(render):
    hostile = "<img src=x> [a](b) *c* \x1b[2J"
    facts = (Fact(kind="recipient", value=hostile, **at(LOGS)),)
    report = replace(REPORT, facts=facts, answers=(replace(REPORT.answers[0], statement=hostile),))
    assert render(report).count(hostile.replace("\x1b", "\ufffd")) == 4


def test_each_link_of_a_pages_summary_leads_to_its_quote():
    page = LexborHTMLParser(to_html(REPORT, CATALOGUE))
    targets = {
        link.text(): page.css_first(link.attributes["href"]).text()
        for link in page.css(".summary a")
    }
    assert targets == {
        "terms.md:7": ARBITRATES,
        "terms.md:5": IDLE,
        "biometrics": COLLECTS,
        "name": COLLECTS,
        "30 days (server logs)": LOGS,
    }
    assert not LexborHTMLParser(to_html(REPORT, CATALOGUE, full=False)).css("a")


def test_a_service_with_every_case_and_many_periods_fits_one_screen():
    long = "We may do this at any time and for any reason. " * 20
    findings = tuple(finding(id, quote=f"{id} {long}", lead_in=long) for id in CATALOGUE)
    facts = tuple(Fact(kind="retention", value=f"P{days}D", **at(LOGS)) for days in range(2, 42))
    screen = terminal(replace(REPORT, findings=findings, facts=facts), full=False)
    assert "Data kept for: 2 days, 3 days, 4 days and 37 more" in screen
    assert len(screen.splitlines()) <= 55
