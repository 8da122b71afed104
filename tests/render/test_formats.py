import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from smallprint.cases import load_catalogue
from smallprint.render.html import to_html
from smallprint.render.markdown import to_markdown
from smallprint.render.terminal import to_terminal
from smallprint.text.markup import clean
from smallprint.text.reading import read_text

HOSTILE = (
    "You waive your right to bring a class action "
    "&lt;script&gt;alert(1)&lt;/script&gt; \x1b[2J [red] "
    "&lt;img src=x&gt; ![a][b] against us."
)
CATALOGUE = load_catalogue()
FORMATS = [to_html, to_markdown, lambda *arguments: to_terminal(*arguments, 200).plain]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.marked, self.text = set(), set(), set(), "", ""
        self._in_mark = False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids |= {value for name, value in attributes if name == "id"}
        self.links |= {value for name, value in attributes if name in ("href", "src")}
        self._in_mark |= tag == "mark"

    def handle_endtag(self, tag):
        self._in_mark &= tag != "mark"

    def handle_data(self, data):
        self.text += data
        self.marked += data * self._in_mark


@pytest.fixture(scope="module")
def report(analyzer, driftwood):
    return analyzer.analyze(driftwood)


@pytest.fixture(scope="module")
def hostile(analyzer):
    return analyzer.analyze_text(HOSTILE, source="<b>\x1b]0;x\x07\udcff.txt")


@pytest.mark.parametrize("render", FORMATS)
def test_the_grade_and_the_notice_come_first_and_then_the_summary_and_the_worst(report, render):
    page = render(report, CATALOGUE)
    text = Page(page).text.casefold()
    marks = [f"provisional grade {report.grade.letter}", "not legal advice", "deserves attention"]
    places = [text.index(mark.casefold()) for mark in marks]
    for rating in ("blocker", "bad", "good"):
        title = next(f.title for f in report.findings if f.rating == rating)
        places.append(text.index(title.casefold(), text.index("may still apply")))
    assert places == sorted(places)


@pytest.mark.parametrize("render", FORMATS)
def test_a_refusal_is_explained(analyzer, render):
    page = render(analyzer.analyze_text(" "), CATALOGUE)
    assert all(words in page for words in ("No grade", "no words in it", "not legal advice"))


@pytest.mark.parametrize("render", FORMATS)
def test_control_codes_never_reach_the_output(hostile, render):
    assert hostile.findings
    assert not {0x1B, 0x07} & set(render(hostile, CATALOGUE).encode())


@pytest.mark.parametrize(
    "render", [to_html, lambda *arguments: MarkdownIt().render(to_markdown(*arguments))]
)
def test_a_policys_text_stays_text(hostile, render):
    page = Page(render(hostile, CATALOGUE))
    assert not page.tags & {"script", "img", "b"}
    assert "<script>alert(1)</script>" in page.text


def test_the_page_highlights_every_quote_and_links_only_to_itself(report):
    page = Page(to_html(report, CATALOGUE))
    assert page.links <= {f"#{id}" for id in page.ids}
    for finding in report.findings:
        assert f"#quote-{finding.case_id}" in page.links
        assert re.sub(r"\W", "", clean(finding.quote)) in re.sub(r"\W", "", page.marked)


def test_the_terminal_report_fits_and_gives_line_numbers(analyzer):
    text = "Terms\r\n\r\nYou waive your <b>right</b> to bring a class action against us."
    lines = to_terminal(
        analyzer.analyze_text(text, source="t.txt"), CATALOGUE, 40
    ).plain.splitlines()
    assert max(map(len, lines)) <= 40
    assert any(line.endswith("t.txt:3") for line in lines)
    assert "“You waive your right to bring" in "".join(lines)


@pytest.mark.parametrize("render", FORMATS)
def test_each_quote_names_its_document_even_if_two_share_a_name(
    engine, render, quietpost, driftwood
):
    documents = [read_text(path.read_text("utf-8"), "policy") for path in (quietpost, driftwood)]
    report = engine.report(documents)
    details = render(replace(report, facts=()), CATALOGUE).partition("may still apply")[2]
    named = re.findall(r"policy \(document (\d)\):\d", " ".join(details.split()))
    assert named == [str(finding.document + 1) for finding in report.findings]
    assert set(named) == {"1", "2"}
