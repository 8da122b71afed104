import io
import zipfile

import docx
import pytest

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
    assert result.extractor == "docx/1"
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
    ("xml", "status", "cause"),
    [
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
    ids=["unclosed", "deep", "bomb", "long"],
)
def test_refusals(xml, status, cause):
    document = read(with_body(xml))
    assert document.status == status
    assert cause in document.message
