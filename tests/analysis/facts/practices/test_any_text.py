from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis.facts.extraction import facts_in
from smallprint.analysis.facts.practices import EXTRACTORS
from smallprint.report import Document
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.sentences import Sentence

PIECES = (
    "We collect |we do not |never |no |share data with |such as |your name|email address|Stripe"
    "|Cardwick Inc|privacy@a.example|train AI |You can opt out|is collected| or |, |. |: |; |(|)|?"
    "|\n\n|\r\n- |\n# |**|İ|ß|\x00|\u202e|😀|… |Yes"
).split("|")
TEXTS = st.lists(st.sampled_from([*PIECES, " | "]) | st.text(max_size=3), max_size=40).map("".join)


@settings(max_examples=150)
@given(TEXTS)
def test_every_quote_is_the_text_at_its_offsets(text):
    document = Document(source="policy", status="ok", text=text)
    for fact in facts_in([document], [sentences_in_context(text)]):
        assert fact.quote
        assert text[fact.start : fact.end] == fact.quote


def test_a_sentence_of_repeated_cues_gives_statements_within_it():
    for piece in PIECES:
        text = f"We collect your name {piece * 100}"
        found = [each for extract in EXTRACTORS for each in extract([Sentence(0, len(text), text)])]
        assert all((each.first, each.last) == (0, 0) for each in found)
