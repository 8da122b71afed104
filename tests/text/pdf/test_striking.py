import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Paragraph, SimpleDocTemplate

from smallprint.text.formats.pdf import extract_pdf

LINE = (50, 700, "We do not sell your data.")
START, END = (50 + stringWidth(words, "Helvetica", 10) for words in ("We ", "We do not"))


def in_a_form(canvas):
    canvas.beginForm("rule")
    canvas.line(START, 603, END, 603)
    canvas.endForm()
    canvas.translate(0, 100)
    canvas.doForm("rule")


def in_white(canvas):
    canvas.setStrokeGray(1)
    canvas.line(START, 703, END, 703)


def turned(canvas):
    canvas.translate(800, 0)
    canvas.rotate(90)
    canvas.drawString(*LINE)
    canvas.line(START, 703, END, 703)


@pytest.mark.parametrize(
    "page",
    [
        [LINE, lambda canvas: canvas.line(START, 703, END, 703)],
        [LINE, lambda canvas: canvas.rect(START, 702.5, END - START, 0.6, stroke=0, fill=1)],
        [LINE, lambda canvas: canvas.lines([(50, 100, 90, 100), (START, 703, END, 703)])],
        [LINE, in_a_form],
        [turned],
    ],
)
def test_words_with_a_rule_through_them_are_left_out(draw, page):
    assert extract_pdf(draw(page)).text == "We sell your data."


@pytest.mark.parametrize(
    "shape",
    [
        lambda canvas: canvas.line(START, 699, END, 699),
        lambda canvas: canvas.line(START, 709, END, 709),
        lambda canvas: canvas.line(50, 703, 550, 703),
        lambda canvas: canvas.rect(START, 698, END - START, 10, stroke=0, fill=1),
        in_white,
    ],
    ids=["underline", "above", "divider", "highlight", "white"],
)
def test_other_shapes_strike_out_nothing(draw, shape):
    assert extract_pdf(draw([shape, LINE])).text == LINE[2]


def test_a_strike_out_annotation(draw):
    writer, file = PdfWriter(io.BytesIO(draw([LINE]))), io.BytesIO()
    corners = (START, 709, END, 709, START, 698, END, 698)
    note = {
        "/Subtype": NameObject("/StrikeOut"),
        "/Rect": ArrayObject(map(FloatObject, (START, 698, END, 709))),
        "/QuadPoints": ArrayObject(map(FloatObject, corners)),
    }
    writer.add_annotation(0, DictionaryObject({NameObject(k): v for k, v in note.items()}))
    writer.write(file)
    assert extract_pdf(file.getvalue()).text == "We sell your data."


def test_a_sentence_goes_on_after_struck_lines():
    old = "give it to brokers and to any other company that asks us for it, " * 4
    file, style = io.BytesIO(), ParagraphStyle("body", spaceAfter=8)
    SimpleDocTemplate(file).build(
        [
            Paragraph(f"We will never <strike>{old}or</strike> sell <u>your</u> data.", style),
            Paragraph(f"<strike>We {old}for ever.</strike>", style, bulletText="•"),
            Paragraph("Keep it <strike>30</strike>60 days<strike> or more</strike>.", style),
        ]
    )
    assert extract_pdf(file.getvalue()).text == "We will never sell your data.\n\nKeep it 60 days."
