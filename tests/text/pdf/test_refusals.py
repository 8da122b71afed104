import io
import sys
import zlib

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject
from reportlab.lib.pdfencrypt import StandardEncryption

from smallprint.text.content import RefusedError
from smallprint.text.formats.pdf import extract_pdf, isolation
from smallprint.text.limits import MAX_PAGES

CLAUSE = "We may close your account at any time."
WRITTEN = [(50, 700, CLAUSE)]
SCANNED = [lambda canvas: canvas.drawInlineImage(Image.new("L", (8, 8)), 0, 0, 595, 842)]


def assert_refused(data, status, cause):
    with pytest.raises(RefusedError) as refusal:
        extract_pdf(data)
    assert refusal.value.status == status
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ([SCANNED], "looks scanned"),
        ([[*SCANNED, (50, 30, "Received 3 May")]], "looks scanned"),
        ([WRITTEN, SCANNED, SCANNED], "no text on 2 of 3 pages"),
        ([[lambda canvas: canvas.addLiteral(r"BT 50 700 Td (\1\3\4\5\6\7) Tj ET")]], "fonts"),
    ],
)
def test_pages_that_cannot_be_read_are_refused(draw, pages, cause):
    assert_refused(draw(*pages), "unreadable", cause)


def test_a_picture_cover_is_fine(draw):
    assert extract_pdf(draw(SCANNED, WRITTEN)).text == CLAUSE


def test_a_password_stops_reading_but_a_ban_on_copying_does_not(draw):
    assert_refused(draw(WRITTEN, encrypt="secret"), "unreadable", "password")
    no_copying = StandardEncryption("", "owner", canCopy=0)
    assert extract_pdf(draw(WRITTEN, encrypt=no_copying)).text == CLAUSE


def test_broken_files_are_refused(draw):
    assert_refused(draw(WRITTEN)[:-300], "unreadable", "cut short")
    assert_refused(b"%PDF-1.7\nnothing\n%%EOF", "unreadable", "damaged")


def test_limits(draw, monkeypatch):
    assert_refused(draw(*[[]] * (MAX_PAGES + 1)), "too_large", "1,500 pages")
    monkeypatch.setattr(isolation, "MAX_CHARACTERS", 20)
    assert_refused(draw(WRITTEN), "too_large", "20 characters")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the memory limit")
def test_a_stream_that_unpacks_past_the_memory_limit_is_refused(draw):
    packer, stream = zlib.compressobj(1), StreamObject()
    stream.set_data(b"".join(packer.compress(b" " * 10**6) for _ in range(420)) + packer.flush())
    stream[NameObject("/Filter")] = NameObject("/FlateDecode")
    writer = PdfWriter(io.BytesIO(draw(WRITTEN, WRITTEN)))
    writer.pages[1][NameObject("/Contents")] = writer._add_object(stream)
    writer.write(file := io.BytesIO())
    assert_refused(file.getvalue(), "unreadable", "400 MB")


def test_nothing_is_imported_from_the_current_directory(draw, tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert extract_pdf(draw(WRITTEN)).text == CLAUSE
