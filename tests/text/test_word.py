import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from smallprint.text.content import Content
from smallprint.text.limits import MAX_CHARACTERS, MAX_UNZIPPED_BYTES
from smallprint.text.reading import read_content


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def read(data):
    return read_content(Content(data=data, name="misnamed.txt"), "a")


def with_body(xml):
    file = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(saved(docx.Document())))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"<w:body>", b"<w:body>" + xml))
    return file.getvalue()


def test_headings_lists_and_tables_under_any_name():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Privacy", 2)
    document.add_paragraph("We will ").add_run("never:").bold = True
    document.add_paragraph("sell your data", "List Bullet")
    document.add_paragraph("or rent it", "List Bullet 2")
    document.add_paragraph("Ask <us> & see.", "List Number")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Email", "Ads"), strict=True):
        cell.text = text
    result = read(saved(document))
    assert result.extractor == "docx/2"
    assert result.text.split("\n\n") == [
        *("## Privacy", "We will never:", "- sell your data", "  - or rent it"),
        *("1. Ask <us> & see.", "| Email | Ads |"),
    ]


def test_tracked_changes_are_read_as_accepted():
    paragraph = (
        b'<w:p><w:r><w:t xml:space="preserve">We </w:t></w:r>'
        b"<w:del><w:r><w:delText>sell</w:delText></w:r></w:del>"
        b"<w:ins><w:r><w:t>protect</w:t></w:r></w:ins></w:p>"
    )
    assert read(with_body(paragraph)).text == "We protect"


@pytest.mark.parametrize(
    "xml",
    [
        '<w:fldSimple w:instr="REF a"><w:fldSimple w:instr="REF b">{}</w:fldSimple></w:fldSimple>',
        '<w:dir w:val="ltr"><w:bdo w:val="ltr">{}</w:bdo></w:dir>',
        "<w:r><w:ruby><w:rt><w:r><w:t>x</w:t></w:r></w:rt><w:rubyBase>{}</w:rubyBase></w:ruby></w:r>",
        "<m:oMath><m:r><m:t>16</m:t></m:r></m:oMath>",
        '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>REF a</w:instrText>'
        '<w:fldChar w:fldCharType="separate"/></w:r>{}<w:r><w:fldChar w:fldCharType="end"/></w:r>',
        '<w:r><w:rPr><w:strike w:val="off"/></w:rPr><w:t>16</w:t></w:r>',
    ],
)
def test_the_text_that_a_field_or_wrapper_shows_is_kept(xml):
    inner = xml.format("<w:r><w:t>16</w:t></w:r>")
    paragraph = f"<w:p><w:r><w:t>Age</w:t><w:ptab/></w:r>{inner}<w:r><w:t>.</w:t></w:r></w:p>"
    assert read(with_body(paragraph.encode())).text == "Age 16."


@pytest.mark.parametrize("gap", [b"<w:cr/>", b'<w:br w:type="page"/>'])
def test_a_break_parts_words(gap):
    paragraph = b"<w:p><w:r><w:t>do</w:t>%b<w:t>not</w:t></w:r></w:p>" % gap
    assert read(with_body(paragraph)).text == "do\nnot"


@pytest.mark.parametrize("effect", ["strike", "double_strike", "hidden"])
def test_struck_out_and_hidden_text_is_left_out(effect):
    document = docx.Document()
    for name, kind in (("Old", WD_STYLE_TYPE.PARAGRAPH), ("Gone", WD_STYLE_TYPE.CHARACTER)):
        setattr(document.styles.add_style(name, kind).font, effect, True)
    document.styles.add_style("Older", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Old"]
    paragraph = document.add_paragraph("We ")
    setattr(paragraph.add_run("never ").font, effect, True)
    paragraph.add_run("ever ", "Gone")
    paragraph.add_run("sell it.")
    setattr(document.add_paragraph("You waive it. ", "Older").add_run("Ask.").font, effect, False)
    assert read(saved(document)).text == "We sell it.\n\nAsk."


@pytest.mark.parametrize(
    ("xml", "status", "cause"),
    [
        (b'<w:altChunk r:id="a"/>', "unreadable", "save it again"),
        (b"<w:p>", "unreadable", "damaged"),
        (
            b"<w:sdt><w:sdtContent>" * 5_000 + b"</w:sdtContent></w:sdt>" * 5_000,
            "unreadable",
            "damaged",
        ),
        (b" " * MAX_UNZIPPED_BYTES, "too_large", "unzipped"),
        (
            b"<w:p><w:r><w:t>" + b"a" * (MAX_CHARACTERS + 1) + b"</w:t></w:r></w:p>",
            "too_large",
            "characters",
        ),
    ],
    ids=["embedded", "unclosed", "deep", "bomb", "long"],
)
def test_refusals(xml, status, cause):
    document = read(with_body(xml))
    assert document.status == status
    assert cause in document.message
