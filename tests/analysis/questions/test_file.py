import pytest

from smallprint import Question, QuestionError
from smallprint.analysis.questions.file import checked_together, read_questions
from smallprint.text.toml_file import MAX_BYTES

EXAMPLES = ["We don’t post parcels.", "No parcel is sent.", "Parcels stay here."]
FILE = """\
# Asked of every supplier.
[[question]]
id = "parcels"
statement = "Nothing is posted"
examples = [
  "We don’t post parcels.",
  "No parcel is sent.",
  '''Parcels
     stay here.''',
]
"""
PARCELS = Question(id="parcels", statement="Nothing is posted", examples=EXAMPLES)
SECOND = FILE.replace('"parcels"', '"other"')


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "q.toml").write_bytes(text.encode(encoding))
        return read_questions(tmp_path / "q.toml")

    return read


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline):
    assert read(FILE.replace("\n", newline), encoding) == (PARCELS,)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no Question"),
        (FILE.replace("[[question]]", "[question]"), 2, r"\[\[question\]\]"),
        (FILE.replace("[[question]]", "[[questions]]"), 2, "'questions' does not belong"),
        (FILE.replace('"Nothing is posted"', "“Nothing”"), 4, "straight quotes"),
        (FILE.replace('"Nothing is posted"', "‘Nothing’"), 4, "straight quotes"),
        (FILE.replace("id = ", "id =\N{NO-BREAK SPACE}"), 3, "no-break"),
        (f"```toml\n{FILE}```", 1, "backticks"),
        (FILE.removesuffix("]\n"), 9, "not valid TOML"),
        (FILE.replace('"parcels"', '"two words"'), 3, "`id`"),
        (FILE.replace('"parcels"', "7"), 3, "`id`"),
        (FILE + SECOND.replace("Nothing is posted", " "), 14, "`statement`"),
        (FILE + SECOND.replace("statement", "# "), 12, "no `statement`"),
        (FILE + FILE.replace('"parcels"', '"Parcels"'), 13, "already has the id"),
        (FILE + SECOND.replace("No parcel is sent", "Parcels stay here"), 15, "at least 3"),
        (FILE.replace('"No parcel is sent."', "3"), 5, "Item 2"),
        (FILE.replace("No parcel", "word " * 500), 5, "2,000 characters"),
        (FILE + "counter-examples = []", 11, "counter_examples"),
        (FILE + 'counter_examples = "We post."', 11, "a list"),
        (FILE + 'counter_examples = ["No parcel is sent."]', 11, "both"),
        (FILE + "x = " + "[" * 5000, 11, "nest"),
        (FILE + "x." * 5000 + "y = 1", 11, "dots"),
        ('\nquestion = [{id = "inline"}]', 2, "no `statement`"),
        ("".join(FILE.replace('"parcels"', f'"q{n}"') for n in range(101)), 1002, "At most 100"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_fault_is_refused_with_its_line(read, text, line, cause):
    with pytest.raises(QuestionError, match=rf"q\.toml, line {line}: .*{cause}"):
        read(text)


def test_a_missing_or_huge_file_is_refused(read, tmp_path):
    with pytest.raises(QuestionError, match="cannot be read"):
        read_questions(tmp_path / "gone.toml")
    with pytest.raises(QuestionError, match="500,000 bytes"):
        read(FILE + "#" * MAX_BYTES)


def test_questions_made_in_code_are_checked_too():
    with pytest.raises(QuestionError, match="at least 3"):
        Question(id="parcels", statement="Nothing is posted", examples=EXAMPLES[:2])
    with pytest.raises(QuestionError, match="already has the id"):
        checked_together([PARCELS, PARCELS])
    with pytest.raises(TypeError, match="Question objects"):
        checked_together(["parcels"])
