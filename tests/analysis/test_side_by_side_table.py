from dataclasses import replace

from smallprint.analysis.questions.question import Question
from smallprint.analysis.side_by_side.column import Cell, Column
from smallprint.analysis.side_by_side.table import side_by_side
from smallprint.cases import load_catalogue
from smallprint.render.side_by_side.outline import outline
from smallprint.render.side_by_side.terminal import to_terminal
from smallprint.report import Document, Fact, LanguageRead

CATALOGUE = load_catalogue()


def column(*facts, cases=(), **more):
    span = {"document": 0, "start": 0, "end": 1, "quote": "x"}
    return Column(
        name="Lantern",
        documents=[Document(source="terms", status="ok", text="x")],
        grade=None,
        cases=dict.fromkeys(cases, Cell("found")),
        checked=CATALOGUE,
        facts=[Fact(kind=kind, value=value, subject=about, **span) for kind, value, about in facts],
        facts_checked=True,
        **more,
    )


def rows(*columns, questions=()):
    return {row.id: row for row in side_by_side(columns, CATALOGUE, questions).rows}


def test_facts_agree_by_their_values_alone():
    one = column(("retention", "P30D", "logs"), ("minimum_age", 13, None))
    other = column(("retention", "P30D", "backups"), ("minimum_age", 16, None))
    found = rows(one, other)
    assert (found["retention"].agreement, found["minimum_age"].agreement) == ("same", "different")


def test_a_denial_is_told_from_silence():
    columns = [column((kind, "health", None)) for kind in ("data_collected", "data_not_collected")]
    line = outline(side_by_side([*columns, column()], CATALOGUE)).sections[0].lines[0]
    words = [entry.values[0].words for entry in line.entries]
    assert words == ["Collected", "Says it is not collected", "Not found"]


def test_a_rare_case_comes_before_a_common_one_and_any_difference_before_both():
    shares = {117: 0.9, 339: 0.1, 201: 0.0}
    catalogue = {id: replace(CATALOGUE[117], id=id, commonness=shares[id]) for id in shares}
    table = side_by_side([column(cases=shares), column(cases=[201])], catalogue)
    assert [row.id for row in table.rows if row.kind == "case"] == [339, 117, 201]


def test_what_a_language_is_not_searched_for_is_not_checked():
    french = LanguageRead(
        language="fr", experimental=False, facts_not_checked=("retention",), answers_questions=False
    )
    examples = ("We pay for floods.", "We pay for fires.", "We pay for storms.")
    question = Question(id="pays", statement="It pays for disasters", examples=examples)
    found = rows(column(), column(languages=[french]), questions=[question])
    assert [found[id].cells[1].state for id in ("retention", "pays", "ai_training")] == [
        "not_checked",
        "not_checked",
        "not_found",
    ]


def test_a_value_is_not_repeated_without_what_it_covers():
    periods = [("P90D", None), ("P90D", "Logs"), ("P90D", "logs"), ("P1Y", None)]
    cell = rows(column(*(("retention", *each) for each in periods)), column())["retention"].cells[0]
    assert [(fact.value, fact.subject) for fact in cell.quotes] == [("P90D", "Logs"), ("P1Y", None)]


def test_an_outweighed_finding_neither_differs_nor_agrees():
    doubted = replace(column(), cases={117: Cell("found", outweighed=True)})
    assert rows(doubted, column())[117].agreement == "unclear"
    assert rows(doubted, column(cases=[117]))[117].agreement == "unclear"


def test_narrow_columns_keep_sites_apart_and_contact_addresses_whole():
    contact = ("privacy_contact", "privacy-team@lantern.example", None)
    columns = [replace(column(contact), name=f"https://www.{n}.example/terms") for n in "abcde"]
    text = to_terminal(side_by_side(columns, CATALOGUE), 80, [], quotes=False).plain
    assert ("5. e.example" in text, text.count(contact[1])) == (True, 5)
