import hashlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.fetching.sources import Reader, names_an_address
from smallprint.text import language
from smallprint.text.content import Content
from smallprint.text.limits import MAX_BYTES, MAX_CHARACTERS, MAX_SENTENCES, MAX_TEXT_BYTES
from smallprint.text.reading import read_content, read_text
from smallprint.text.screening import screen


def read(data, name="policy.txt", media_type=None):
    return screen(read_content(Content(data=data, name=name, media_type=media_type), name))[0]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"]
)
def test_every_usual_encoding_gives_the_same_text(quietpost, encoding):
    text = quietpost.read_text("utf-8").replace("\n", "\r\n")
    document = read(text.encode(encoding))
    assert (document.status, document.language, document.text) == ("ok", "en", text)
    assert document.sha256 == hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"", "empty", "no words"),
        (b"\xef\xbb\xbf \r\n<p>&nbsp;</p>", "empty", "no words"),
        (b"%PDF-1.7\n1 0 obj", "unreadable", "PDF"),
        (b"PK\x03\x04 cut short", "unreadable", "damaged Word file"),
        (b"\xd0\xcf\x11\xe0" + bytes(64), "unreadable", "password-protected or in the old"),
        (b"\x89PNG\r\n\x1a\n" + bytes(64), "unreadable", "image/png"),
        (b"a" * (MAX_BYTES + 1), "too_large", "50,000,000 bytes"),
        (b"a" * (MAX_TEXT_BYTES + 1), "too_large", "8,000,000 bytes"),
        (b"a" * (MAX_CHARACTERS + 1), "too_large", "2,000,000 characters"),
        (b"Yes.\n\n" * (MAX_SENTENCES + 1), "too_large", "30,000 sentences"),
        (b"Wir verkaufen Ihre Daten nicht an Dritte.", "unsupported_language", "in German"),
        ("我们不会向第三方出售您的个人信息。".encode(), "unsupported_language", "only English"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, status, cause):
    document = read(data)
    assert document.status == status
    assert cause in document.message


@pytest.mark.parametrize("text", ["No refunds.", "WE ARE NOT LIABLE FOR ANY DAMAGES WHATSOEVER."])
def test_short_and_shouted_english_is_english(text):
    assert read(text.encode()).language == "en"


@pytest.mark.parametrize(
    "text", ["BMW sells your data.", "OTTO sells it.", "We don’t sell your data."]
)
def test_short_texts_that_look_like_something_else(text):
    assert read(text.encode("cp1252")).text == text


def test_a_foreign_menu_does_not_decide_the_language(quietpost):
    menu = "Startseite Über uns Datenschutzerklärung Anmelden Hilfe und Kontakt\n" * 10
    assert read(menu.encode() + quietpost.read_bytes()).language == "en"


@pytest.mark.parametrize(
    ("start", "name", "media_type", "is_page"),
    [
        ("<!DOCTYPE html>", "-", None, True),
        ("\n<!-- saved from url -->\n<HTML lang=en>", "terms", None, True),
        ("", "terms.HTM", None, True),
        ("", "/terms", "text/html", True),
        ("", "/blob/TERMS.md", "text/html", True),
        ("<!DOCTYPE html>", "terms.txt", None, False),
        ("<!DOCTYPE html>", "terms.md", "text/plain", False),
        ("", "-", None, False),
    ],
)
def test_name_type_or_tags_make_a_web_page(start, name, media_type, is_page):
    source = f"{start}<p>We sell your data.</p>"
    document = read(source.encode(), name, media_type)
    expected = ("We sell your data.", "html/3") if is_page else (source, None)
    assert (document.text, document.extractor) == expected


def test_a_page_saved_as_a_single_file():
    archive = (
        b"From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n"
        b'\tboundary="cut"\r\n\r\n--cut\r\nContent-Type: text/html\r\n'
        b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
        b"<p class=3D'a'>We don=E2=80=99t sell your da=\r\nta.</p>\r\n--cut--\r\n"
    )
    assert read(archive, "terms.mhtml").text == "We don’t sell your data."


def test_paths_that_are_not_files(tmp_path):
    def message(path):
        return Reader().read(path)[0].document.message

    assert "No such file" in message("terms.md")
    assert "folder" in message(tmp_path)
    assert "cannot be opened" in message("nul\0byte")


@pytest.mark.parametrize(
    "source",
    [
        *("acme.example", "www.acme.co.uk/", "acme.example/legal/terms.pdf", "bücher.example"),
        *("HTTPS://acme.example/terms.md", "ftp://acme.example", "127.0.0.1:8000", "localhost:80"),
    ],
)
def test_addresses(source):
    assert names_an_address(source)


@pytest.mark.parametrize(
    "source",
    [
        *("terms.md", "Terms.PDF", "acme.example.txt", "terms", "./acme.example", "docs/terms"),
        *("my terms.final", "terms.v2", "saved.example", "saved.example/terms", "C:\\terms.com"),
        Path("acme.example"),
    ],
)
def test_files(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("saved.example").mkdir()
    assert not names_an_address(source)


def test_half_a_surrogate_pair_is_unreadable():
    assert read_text("We sell \ud83d data.", "text").status == "unreadable"


@given(st.binary(max_size=200))
def test_any_bytes_get_a_status_and_refusals_a_message(data):
    document = read(data)
    assert (document.status == "ok") == (document.message is None)


def test_plain_english_needs_no_identifier(quietpost, monkeypatch):
    monkeypatch.delattr(language, "_identifier")
    assert read(quietpost.read_bytes()).language == "en"


def test_an_english_summary_does_not_decide_the_language():
    summary = "You agree that we and our partners may use any data from your account. " * 12
    policy = "Wir verkaufen Ihre Daten nicht an Dritte und löschen sie nach einem Jahr. " * 60
    assert read((summary + policy).encode()).language == "de"
