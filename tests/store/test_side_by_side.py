import pytest
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, point, service
from tiny_model import MIXED_TERMS, tiny_model_with_odds

from smallprint.analysis.engine import Engine
from smallprint.analysis.side_by_side.column import column_of
from smallprint.analysis.side_by_side.table import side_by_side
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.jobs.diff import compare_waiting
from smallprint.store.models import Point, Reason, Record, Service
from smallprint.store.planning import documents_with_work
from smallprint.store.review import decisions
from smallprint.store.side_by_side.column import stored_column
from smallprint.text.reading import read_text


@pytest.fixture(scope="module")
def with_odds():
    return Engine(tiny_model_with_odds())


def run(engine):
    scope = engine_scope(engine)
    list(run_locally(engine, scope, documents_with_work(scope)))


def stored(engine, id=1):
    return stored_column(Service.objects.get(public_id=id), "stored", engine)


def analysed(engine, text):
    return column_of("read", engine.report([read_text(text, "terms")]), engine.catalogue)


def quotes(column):
    return {id: cell.quotes[0].quote for id, cell in column.cases.items()}


def test_a_stored_service_is_as_analyze_reads_it(store, load, with_odds, driftwood):
    load(documents=[document(1, text := driftwood.read_text("utf-8"))])
    run(with_odds)
    kept, read = stored(with_odds), analysed(with_odds, text)
    assert len(kept.cases) > 10
    assert (kept.cases, kept.grade, kept.facts) == (read.cases, read.grade, list(read.facts))
    assert kept.checked == read.checked


def test_declines_are_left_out_and_approvals_are_marked(sqlite_store, load, engine):
    load()
    run(engine)
    first = Point.objects.get(case=117)
    decisions.decline(first.public_id, "curator", Reason.WRONG)
    assert quotes(stored(engine))[117] in {WAIVER, SECOND_WAIVER} - {first.quote_text}
    run(engine)
    decisions.decline(Point.objects.get(case=117, status="pending").public_id, "c", Reason.WRONG)
    decisions.approve(Point.objects.get(case=201).public_id, "curator")
    assert {id: cell.reviewed for id, cell in stored(engine).cases.items()} == {201: True}


def test_a_changed_text_is_unread_until_it_is_compared_or_examined(sqlite_store, load, engine):
    load()
    run(engine)
    changed = TERMS.replace("may close", "will keep") + " You waive your moral rights."
    load(documents=[document(1, changed, updated_at="2099-01-01")])
    assert (stored(engine).is_read, stored(engine).cases) == (False, {})
    list(compare_waiting(engine))
    assert quotes(stored(engine)) == quotes(analysed(engine, changed))


def test_points_stand_in_for_records_that_this_model_lacks(sqlite_store, load, engine, with_odds):
    load()
    run(engine)
    before = quotes(stored(engine))
    later = stored(with_odds)
    assert (quotes(later), later.stored.by_current_model) == (before, False)
    Record.objects.filter(case_id=117).delete()
    assert quotes(stored(engine)) == before


def test_unsure_and_unchecked_cells_neither_differ_nor_agree(sqlite_store, load, with_odds):
    experimental = {"title": "", "description": None, "classification": "neutral", "score": 0}
    load(
        services=[service(1)],
        cases=[{"id": id, **experimental, "topic_id": 42} for id in (117, 294)],
        points=[point(1), point(2, case_id=294)],
    )
    run(with_odds)
    columns = [stored(with_odds), analysed(with_odds, MIXED_TERMS)]
    rows = {row.id: row for row in side_by_side(columns, with_odds.catalogue).rows}
    for id, state in ((117, "unsure"), (294, "not_checked")):
        assert [cell.state for cell in rows[id].cells] == ["found", state]
        assert rows[id].agreement == "unclear"
    alone = side_by_side([columns[1]] * 2, with_odds.catalogue)
    assert (117 in [row.id for row in alone.rows], alone.left_out > 0) == (False, True)
