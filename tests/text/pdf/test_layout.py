import io
import textwrap
from bisect import bisect_right

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter
from reportlab.platypus import SimpleDocTemplate, Table

from smallprint.text.formats.pdf import extract_pdf
from smallprint.text.formats.pdf.geometry import Fragment, Page
from smallprint.text.formats.pdf.hyphens import Hyphens
from smallprint.text.formats.pdf.layout import lay_out

CLAUSE = (
    "Larkspur may share the details of your orders with the carriers that deliver them, and with "
    "the banks that settle your payments, but it will ask for your consent before it gives them "
    "to anybody else or uses them for a purpose that this policy does not describe, and you can "
    "withdraw that consent at any time by writing to the address that is shown on your invoice."
)
WIDE, NARROW = textwrap.wrap(CLAUSE, 80), textwrap.wrap(CLAUSE, 40)


def column(lines, x=50, top=740):
    return [(x, top - 12 * index, line) for index, line in enumerate(lines)]


def test_a_sentence_survives_page_breaks_headers_and_a_blank_page(draw):
    def page(number, lines):
        return [(50, 800, "Larkspur Terms"), *column(lines), (280, 30, f"Page {number} of 3")]

    extracted = extract_pdf(draw(page(1, WIDE[:3]), [], page(3, WIDE[3:])))
    assert extracted.text == CLAUSE
    assert extracted.page_starts == (0, CLAUSE.index(WIDE[3]), CLAUSE.index(WIDE[3]))


def test_a_browsers_header_and_footer_go_from_a_single_page(draw):
    header = [(30, 820, "3/2/25, 9:41 AM"), (280, 820, "Terms")]
    footer = [(30, 20, "https://larkspur.example/terms"), (550, 20, "1/1")]
    assert extract_pdf(draw(header + column(WIDE) + footer)).text == CLAUSE


def test_numbered_headings_and_repeated_clauses_at_the_edges_stay(draw):
    sections = [[f"Section {number}", CLAUSE, "We may end this offer."] for number in (1, 2, 3)]
    pages = [[(50, 764, title), *column(WIDE), (50, 668, last)] for title, _, last in sections]
    assert extract_pdf(draw(*pages)).text == "\n\n".join(map("\n\n".join, sections))


@pytest.mark.parametrize("order", [lambda line: -line[1], lambda line: -line[0]])
@pytest.mark.parametrize("height", [4, 5])
def test_columns_are_read_in_order_however_they_are_drawn(draw, order, height):
    lines = [
        line
        for index in range(3)
        for line in column(NARROW[index * height : (index + 1) * height], 10 + 195 * index)
    ]
    title = (150, 770, "Terms Of Sale For Larkspur Customers")
    assert extract_pdf(draw([title, *sorted(lines, key=order)])).text == f"{title[2]}\n\n{CLAUSE}"


def test_wide_spaces_that_line_up_are_no_gutter():
    def justified(y, *words):
        space, left = (230 - sum(6 * len(word) for word in words)) / (len(words) - 1), 50
        for word in words:
            yield Fragment(word, left, left + 6 * len(word), y, 10, 6 * len(word))
            left += 6 * len(word) + space

    lines = ["We may use the services of many", "Providers in all to process your own"] * 3
    page = [f for row, line in enumerate(lines) for f in justified(50 + 12 * row, *line.split())]
    assert lay_out([Page(page)]).text.split() == " ".join(lines).split()


def test_a_watermark_fake_bold_and_rotation_change_nothing(draw):
    def watermark(canvas):
        canvas.rotate(45)
        canvas.drawString(600, 420, "DRAFT")

    lines = column(WIDE)
    writer = PdfWriter(io.BytesIO(draw([*lines[:2], watermark, *lines[2:], *column(WIDE, 50.3)])))
    writer.pages[0].rotate(90)
    writer.write(file := io.BytesIO())
    assert extract_pdf(file.getvalue()).text == CLAUSE


def test_list_items_keep_their_markers_and_nesting(draw):
    page = [(50, 740, "2.1"), (80, 740, "We will never:"), (80, 728, "•"), (98, 728, "sell data;")]
    page += [lambda canvas: canvas.circle(82, 719, 1.5, fill=1), (98, 716, "read mail.")]
    assert extract_pdf(draw(page)).text == "2.1 We will never:\n\n  • sell data;\n  • read mail."


def test_wrapped_cells_stay_whole_and_apart():
    rows = [["Data", "Use"], ["Your postal\naddress", "To deliver what\nyou order"], ["Age", "No"]]
    SimpleDocTemplate(file := io.BytesIO()).build([Table(rows)])
    assert extract_pdf(file.getvalue()).text == (
        "| Data | Use |\n| Your postal address | To deliver what you order |\n| Age | No |"
    )


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("infor-", "mation", "information"),
        ("third-", "party", "third-party"),
        ("non-", "exclusive", "non-exclusive"),
        ("co-", "owner", "co-owner"),
        ("adver\xad", "tising", "advertising"),
        ("first-", "and third-party", "first- and third-party"),
    ],
)
def test_only_real_hyphens_stay(above, below, joined):
    hyphens = Hyphens(["each co-owner", above, below])
    assert "".join(hyphens.joint(above, below)) + below == joined


places = st.tuples(st.integers(0, 8), st.integers(0, 14), st.integers(0, 250), st.integers(6, 40))


@given(st.lists(st.lists(places, max_size=25), min_size=1, max_size=3))
def test_every_clause_comes_out_once_and_on_its_page(pages):
    def fragment(page, index, x, y, width, size):
        text = f"we may keep <{chr(97 + page)}{chr(97 + index)}>"
        return Fragment(text, 60 * x, 60 * x + width, 12 * y, size, 10)

    drawn = [[fragment(n, i, *place) for i, place in enumerate(p)] for n, p in enumerate(pages)]
    extracted = lay_out([Page(fragments) for fragments in drawn])
    assert len(extracted.page_starts) == len(pages)
    for number, fragments in enumerate(drawn, 1):
        for text in (fragment.text for fragment in fragments):
            assert extracted.text.count(text) == 1
            if max(f.size for f in fragments) == min(f.size for f in fragments):
                assert bisect_right(extracted.page_starts, extracted.text.index(text)) == number
