"""Invented policies, and the context that their sentences must get."""

import io
import random
import textwrap
import time

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from smallprint.text.content import Content
from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.context.outline import with_context
from smallprint.text.reading import read_content
from smallprint.text.sentences import Context, split_sentences

FACES = "Biometric data, such as scans of your face"
OPENING = "This privacy policy explains how we collect and use your personal data. " * 8


def contexts(text: str) -> list[Context]:
    return [sentence.context for sentence in with_context(text, split_sentences(text))]


def context_of(words: str, text: str) -> Context:
    """Return the context of the first sentence with these words, which CRLF must not change."""
    placed = with_context(text, split_sentences(text))
    assert contexts(text.replace("\n", "\r\n")) == [sentence.context for sentence in placed]
    return next(sentence.context for sentence in placed if words in sentence.text)


def extracted(body: str) -> str:
    page = f"<!doctype html><html><body><h1>Privacy Policy</h1><p>{OPENING}</p>{body}</body></html>"
    text = read_content(Content(data=page.encode(), name="policy.html"), "policy.html").text
    assert text
    return text


def html_table(*rows: str) -> str:
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    return "<table>" + "\n".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def layouts(*rows: str) -> list[str]:
    piped = "\n".join(f"| {row.replace('|', ' | ')} |" for row in rows)
    return [piped, html_table(*rows), extracted(html_table(*rows))]


@pytest.mark.parametrize(
    "answer",
    [
        *("No", "NO", "N/A", "None", "✗", "❌", "Nowhere", "Absent"),
        *("Not collected", "We do not collect this", "We don’t."),
    ],
)
def test_a_row_answered_no_is_denied(answer: str) -> None:
    for text in [
        *layouts("Category|Collected", "Email|Yes", f"{FACES}|{answer}"),
        *layouts("Collected?|Category", "Yes|Email", f"{answer}|{FACES}"),
        *layouts("Category|Collected|Sold", "Email|Yes|No", f"{FACES}|{answer}|No"),
        *layouts(f"{FACES}|{answer}", "Email|Yes"),
    ]:
        assert context_of("face", text).role == "denied_row", text
        assert context_of("Email", text).role == "statement", text


@pytest.mark.parametrize(
    "rows",
    [
        ("Category|Collected", f"{FACES}|No, unless you turn on face login"),
        ("Category|Required", f"{FACES}|No"),
        ("Category|Purpose|Sold", f"{FACES}|Login|No"),
        ("Category|Source|Commercial use", f"{FACES}|You|Yes"),
        ("Category|Source|Other uses", f"{FACES}|You|Not applicable"),
        ("Category|Collected from you|Collected from third parties", f"{FACES}|No|Yes"),
        ("Reasons we share|Do we share?|Can you limit this?", f"{FACES}|Yes|No"),
        ("Provider|Purpose", f"N.Vision|{FACES}"),
        (f"{FACES}|Kept for one year", "Email|Kept until you leave"),
    ],
)
def test_other_rows_still_state(rows: tuple[str, ...]) -> None:
    for text in layouts(*rows):
        assert context_of("face", text).role == "statement", text


def test_tables_in_word_and_pdf_files() -> None:
    rows = [("Category", "Examples", "Collected"), ("Contact", "Email address", "YES")]
    rows += [("Biometrics", "Scans of your face", "NO"), ("Orders", "What you bought", "YES")]
    word, pdf = io.BytesIO(), io.BytesIO()
    document, canvas = docx.Document(), Canvas(pdf)
    document.add_paragraph(OPENING)
    table = document.add_table(len(rows), 3)
    for place, line in enumerate(textwrap.wrap(OPENING, 80)):
        canvas.drawString(60, 780 - 14 * place, line)
    for place, row in enumerate(rows):
        for column, cell in enumerate(row):
            table.cell(place, column).text = cell
            canvas.drawString(60 + 170 * column, 620 - 20 * place, cell)
    document.save(word)
    canvas.save()
    for file in (word, pdf):
        text = read_content(Content(data=file.getvalue(), name="policy"), "policy").text or ""
        assert context_of("face", text).role == "denied_row"
        assert context_of("Email", text).role == "statement"


def test_a_row_too_long_to_join_is_denied_and_the_table_goes_on() -> None:
    examples = "Scans of your face and other such measurements. " * 25
    rows = [f"E. Biometric information|{examples}|NO", "Email|Your address|YES"]
    text = extracted(html_table("Category|Examples|Collected", *rows))
    assert context_of("face", text).role == "denied_row"
    assert (
        context_of("Email", text).row == "Category: Email | Examples: Your address | Collected: YES"
    )


@pytest.mark.parametrize(
    "layout",
    [
        "- {data}. Collected: {answer}",
        "- {data}: {answer}",
        "{data}\t{answer}\n",
        "<li>{data} - <b>Collected:</b> {answer}</li>",
        "### Some category\n\n- Examples: {data}\n- Collected: {answer}\n",
        "### Some category\n\n{data}.\n\n**Collected:**\n\n{answer}\n\nWe say so.\n",
        "Some category\n\n{data}, and whatever else is like that.\n\n{answer}\n",
    ],
)
def test_a_list_can_answer_no(layout: str) -> None:
    answers = [("Your email address", "Yes"), (FACES, "No"), ("Your purchases", "Yes")]
    rows = (layout.format(data=data, answer=answer) for data, answer in answers)
    text = "Category\n\nCollected\n\n" + "\n".join(rows)
    found = [context_of(words, text).role for words in ("email", "face", "purchases")]
    assert found == ["statement", "denied_row", "statement"]


@pytest.mark.parametrize(
    "text",
    [
        "We scan your face.\n\nWas this helpful?\n\nYes\n\nNo\n",
        "We scan your face.\n\nWas this helpful?\n\nNo\n\nYes\n",
        f"- {FACES}. Sold: No",
        f"| Category | Use | Sold |\n\n{FACES}.\n\nTo log you in.\n\nNo\n",
        f"- {FACES}. Collected: Yes. Sold: No",
    ],
)
def test_a_no_to_something_else_denies_nothing(text: str) -> None:
    assert context_of("face", text).role == "statement"


@pytest.mark.parametrize(
    "glossary",
    [
        "## Glossary\n\n- Web beacon: a hidden image.\n\n## Advertising\n\n",
        "## Glossary\n\n### Web beacon\n\nTiny hidden images in emails.\n\n## Advertising\n\n",
        "## Key terms\n\n**Web beacon.** A hidden image.\n\nADVERTISING\n\n",
        "Definitions\n\nWeb beacon\n\nA hidden image in an email.\n\nAdvertising\n\n",
        '1. Definitions.\n\n1.1 "Beacon" is a hidden image.\n\n2. Advertising.\n\n',
        "<h2>Glossary</h2><dl><dt>Beacon</dt><dd>A hidden image.</dd></dl><h2>Ads</h2>",
        '"Web beacon" means a hidden image.\n\n',
        '"Web beacon" denotes a hidden image.\n\n',
        "Web beacon is the name for a hidden image.\n\n",
        "## Words to know\n\n- **Beacon**: a hidden image.\n\n## Ads\n\n",
        "| Term | Meaning |\n|---|---|\n| Beacon | A hidden image |\n\n",
    ],
)
def test_a_glossary_ends_where_the_next_section_starts(glossary: str) -> None:
    text = glossary + "Location: sent to advertisers every hour."
    for each in [text, extracted(text)] if "<" in text else [text]:
        assert context_of("hidden", each).role == "definition"
        assert context_of("advertisers", each).role == "statement"


@pytest.mark.parametrize(
    "text",
    [
        '## Definitions\n\n"Usage Data" means the history that we collect.',
        "## Definitions\n\nMember: a user. A Member must have no history of fraud.",
        'We collect the following.\n\n"Clickstream" means your browsing history.',
        '## What we collect\n\n"Clickstream" means your browsing history.',
        "No history is read by automated means.",
        "Signing up means giving us your history.",
    ],
)
def test_a_definition_can_state_a_practice(text: str) -> None:
    assert context_of("history", text).role == "statement"


@pytest.mark.parametrize(
    "layout",
    [
        "## {}\n\n{}\n\nWrite to us.",
        "**{}** {}",
        "Q: {}\nA: {}",
        "{}\n\n{}\n\nWrite to us.",
        "<details><summary>{}</summary><p>{}</p></details>",
    ],
)
@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Do you sell my data?", "No.", "We do not sell your data."),
        ("Do you use cookies?", "Nope", "We do not use cookies."),
        ("Does Acme track me?", "We don't. That would be rude.", "Acme does not track you."),
        ("Will we ever show ads?", "No, and we never will.", "We will not show ads."),
        ("Is my data sold?", "We never have and never will.", "Your data is not sold."),
        ("Can I sue you?", "Yes", "You can sue us."),
        ("Do you waive your rights?", "No.", "You do not waive your rights."),
    ],
)
def test_a_question_is_restated(layout: str, question: str, answer: str, statement: str) -> None:
    context = context_of(question, layout.format(question, answer))
    assert (context.role, context.restated, context.quoted_with) == ("statement", statement, 1)


def test_an_open_question_is_read_only_with_an_answer_that_needs_it() -> None:
    asked = "How long are logs kept? Thirty days."
    assert context_of("logs", asked).restated == asked
    assert context_of("sell", "Who do you sell my data to? Nobody.").role == "question"
    answered = "## What do you collect?\n\nWe collect your location."
    assert context_of("What", answered).role == "question"
    assert context_of("location", answered).heading == "What do you collect?"


def test_a_hard_wrapped_question_is_restated() -> None:
    text = textwrap.fill(f"{OPENING}Do you sell the data that you hold about me? No, never.", 50)
    assert context_of("sell", text).restated == "We do not sell the data that we hold about you."


def test_a_listed_question_has_no_answer() -> None:
    text = "- Do you sell data?\n\nWe wrote this for you.\n\n## Do you sell data?\n\nNo."
    assert context_of("sell", text).role == "question"


@pytest.mark.parametrize(
    "contents",
    [
        "Table of contents:\n\n1. Fees\n2. Sale of data",
        "## Contents\n\nFees\n\nSale of data",
        "This policy covers:\n\n- [Fees](#fees)\n- [Sale of data](#sale)",
        "Welcome to our policy.\n\n- Sale of data ........ 4",
    ],
)
def test_the_contents_state_nothing_and_come_to_an_end(contents: str) -> None:
    text = f"{contents}\n\nAcme passes your address on to its partners.\n\nFees go up yearly."
    assert context_of("Sale", text).role == "contents"
    assert context_of("Acme", text).role == context_of("yearly", text).role == "statement"


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("## We never sell your data", "statement"),
        ("## Acme sells your data", "statement"),
        ("## Acme puts beacons in each of its emails.", "statement"),
        ("ALL SALES ARE FINAL", "statement"),
        ("## Information we may collect", "heading"),
        ("## Do Not Track", "heading"),
        ("4. Class Action Waiver.", "heading"),
        ("[Do Not Sell My Personal Information](/choices)", "heading"),
    ],
)
def test_a_heading_can_state_something(line: str, role: str) -> None:
    assert contexts(f"{line}\n\nThat is how it works.")[0].role == role


@pytest.mark.parametrize(
    "text",
    ["## Fees\n\n**Last updated: 3 May 2026**\n\n", "## #### Fees\n\n", "- ### 2.1 Fees\n\n"],
)
def test_a_heading_is_only_its_words(text: str) -> None:
    assert context_of("monthly", text + "You pay monthly.").heading == "Fees"


def test_short_lines_in_a_row_are_a_list() -> None:
    text = "Data collected\n\nYour name\n\nYour location\n\nSecurity\n\nWe lock the doors."
    location = context_of("location", text)
    assert (location.role, location.heading) == ("statement", "Data collected")


@pytest.mark.parametrize(
    ("sentence", "limits"),
    [
        ("This section applies only to users under 13.", True),
        ("If you live in Ohio, the following applies to you.", True),
        ("This notice is for California residents.", True),
        ("This policy applies to our website.", False),
        ("This applies even after you leave.", False),
        ("These cookies are for analytics.", False),
    ],
)
def test_a_scope_lasts_for_its_section(sentence: str, limits: bool) -> None:
    text = f"## One\n\n{sentence} We sell nothing.\n\n## Two\n\nWe show ads."
    assert context_of("sell", text).scope == (sentence if limits else "")
    assert context_of("ads", text).scope == ""
    assert context_of("sell", text.removeprefix("## One")).scope == (sentence if limits else "")


PIECES = [
    *("## Glossary", "Contents", "Do you sell my data?", "No", "Yes.", "We collect:", "- Email"),
    *("| Data | Collected |", "|---|---|", "| Face | No |", "Collected: No", '"Ad" means an ad.'),
    *("<tr><td>Face</td><td>", "<h2>", "[Fees](#fees)", "**Fees.**", "1.", "####", "---", "İ ❌"),
]


def test_any_text_keeps_its_sentences() -> None:
    draw = random.Random(0)
    for _ in range(300):
        text = "".join(draw.choice(PIECES) + draw.choice([" ", "\n", "\n\n"]) for _ in range(12))
        sentences = split_sentences(text)
        placed = with_context(text, sentences)
        assert placed == sentences
        for index, sentence in enumerate(placed):
            assert 0 <= sentence.context.quoted_with < len(placed) - index
        assert contexts(text.replace("\n", "\r\n")) == [each.context for each in placed], text


@pytest.mark.parametrize(
    "piece", ["|", "[", "<tr", "<tr><td>No", ": ", "- ", " ", "No\n", "Is it? "]
)
def test_hostile_text_takes_little_time(piece: str) -> None:
    text = "Face: No\n" + piece * (20_000 // len(piece)) + "ab"
    sentences = split_sentences(text)
    started = time.process_time()
    with_context(text, sentences)
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    ("opening", "is_narrow"),
    [
        ("# Terms\n\n## Children's privacy", True),
        ("# Terms\n\n## Users under 13", True),
        ("# Terms\n\n## When you apply for a job", True),
        ("# Terms\n\n## Student Privacy Notice", True),
        ("## Hosting\n\nThis section applies only to enterprise customers.", True),
        ("# Student Deals Privacy Policy", False),
        ("## Adults and children", False),
        ("## Access by our employees", False),
        ("## Accounts, payments, and school partners", False),
        ("## Disputes\n\nThis section applies to disputes with us or our employees.", False),
        ("## Children\n\nThey may not join.\n\n## Everyone else", False),
    ],
)
def test_a_section_can_be_for_a_narrow_group(opening: str, is_narrow: bool) -> None:
    context = context_of("never sell", f"{opening}\n\nWe never sell your data.")
    assert is_for_a_narrow_group(context) == is_narrow
