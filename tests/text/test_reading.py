import hashlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.reading import MAX_BYTES, MAX_CHARACTERS, read_file, read_stream, read_text
from smallprint.text.screening import MAX_SENTENCES, screen


def read(data, name="policy.txt"):
    return screen(read_stream(io.BytesIO(data), name))[0]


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
        (b"%PDF-1.7\n1 0 obj", "unreadable", "application/pdf"),
        (b"\x89PNG\r\n\x1a\n" + bytes(64), "unreadable", "image/png"),
        (b"a" * (MAX_BYTES + 1), "too_large", "8,000,000 bytes"),
        (b"a" * (MAX_CHARACTERS + 1), "too_large", "2,000,000 characters"),
        (b"Yes.\n\n" * (MAX_SENTENCES + 1), "too_large", "30,000 sentences"),
        (b"Wir verkaufen Ihre Daten nicht an Dritte.", "unsupported_language", '"de"'),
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


def test_a_web_page_is_refused_unless_named_as_text():
    page = b"<!DOCTYPE html><p>We sell your data.</p>"
    assert [read(page, name).status for name in ("a.html", "-", "a.txt")] == ["unreadable"] * 2 + [
        "ok"
    ]


def test_paths_that_are_not_files(tmp_path):
    assert "No such file" in read_file(tmp_path / "missing.md").message
    assert "folder" in read_file(tmp_path).message
    assert "URL" in read_file("https://acme.example/terms").message
    assert read_file("nul\0byte").status == "unreadable"


def test_half_a_surrogate_pair_is_unreadable():
    assert read_text("We sell \ud83d data.", "text").status == "unreadable"


@given(st.binary(max_size=200))
def test_any_bytes_get_a_status_and_refusals_a_message(data):
    document = read(data)
    assert (document.status == "ok") == (document.message is None)
