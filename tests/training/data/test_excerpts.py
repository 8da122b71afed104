import json

from invented_corpus import present_day_tables

from smallprint.cases import load_catalogue
from smallprint.corpus.present_day import load_corpora
from smallprint.model.second_stage.excerpts import Excerpt, excerpt_of
from smallprint.training.data.denials import LABELS
from smallprint.training.data.excerpts import (
    context_pairs,
    grafted_excerpts,
    marked_span,
    real_excerpts,
)
from smallprint.training.data.judgments import TEST_JUDGMENTS
from smallprint.training.data.spans import Kind


def test_an_excerpt_has_the_headings_and_both_neighbours():
    text = "# Terms\n\n## Prices\n\nPlans differ by country. "
    text += ">>>We may change them.<<< We will tell you.\n\n## Law"
    assert excerpt_of(marked_span(text)) == Excerpt(
        "We may change them.", "We will tell you.", "Prices | Plans differ by country. | Terms"
    )


def test_a_question_reads_the_same_with_or_without_its_answer_in_the_quote():
    alone, both = (
        marked_span(t) for t in (">>>Do we sell data?<<< No.", ">>>Do we sell data? No.<<<")
    )
    assert excerpt_of(alone) == excerpt_of(both) == Excerpt("We do not sell data.")


def test_a_narrow_promise_is_a_reversal_and_real_evidence_is_grafted_into_written_contexts(
    write_corpus,
):
    folders = [write_corpus(), write_corpus(present_day_tables())]
    real = real_excerpts(load_corpora(folders, "train", load_catalogue()), [193])
    assert {(e.excerpt.above, e.kind) for e in real if e.source == "in_context"} == {
        ("Your data", Kind.SUPPORTS),
        ("Children under 13", Kind.DENIES),
    }
    grafts = list(grafted_excerpts(context_pairs([193]), real, 1, seed=0))
    assert grafts
    for holds, fails in zip(grafts[::2], grafts[1::2], strict=True):
        assert holds.excerpt.quote == fails.excerpt.quote in {e.excerpt.quote for e in real}
        assert (holds.supports, fails.supports) == (True, False)


def test_no_text_is_judged_both_for_training_and_for_testing():
    def texts(*paths):
        return {
            json.loads(line)["sha256"] for path in paths for line in path.read_text().splitlines()
        }

    assert texts(TEST_JUDGMENTS)
    assert texts(TEST_JUDGMENTS).isdisjoint(texts(*LABELS.glob("judgments/*.jsonl")))


def test_every_file_of_labels_is_described_beside_it():
    for path in LABELS.glob("*/*.jsonl"):
        assert path.stem in path.with_name("INSTRUCTIONS.md").read_text("utf-8")
