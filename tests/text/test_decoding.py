import pytest

from smallprint.fetching.sources import Reader
from smallprint.text.content import Content
from smallprint.text.decoding import decode
from smallprint.text.sentences import split_sentences

CLAUSE = "We don’t use “tracking pixels” — or sell the Café’s data.\n"
POLISH = "Żuraw sp. z o.o. of Łódź, ul. Świętokrzyska, does not sell your data."


def decoded(data, charset=None):
    return decode(Content(data=data, name="a", charset=charset))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-32-be", "iso2022_jp"])
def test_bytes_that_are_also_valid_utf_8_are_read_in_their_own_encoding(encoding):
    text = ("株式会社" if encoding == "iso2022_jp" else "Acme") + " does not sell your data.\n"
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("copies", [1, 200])
@pytest.mark.parametrize("stray", ["© 2026", "café", "it’s", "£5 a year"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_spoils_nothing(encoding, stray, copies):
    text = CLAUSE * copies
    assert decoded(text.encode(encoding) + stray.encode("cp1252")) == text + stray


@pytest.mark.parametrize("declared", ["", "utf-8", "utf-16", "iso-8859-1", "iso-8859-2", "bogus"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_wrong_declaration_does_no_harm(encoding, declared):
    page = f"<meta charset='{declared}'><p>{CLAUSE}</p>"
    assert decoded(page.encode(encoding)) == page
    assert decoded(CLAUSE.encode(encoding), charset=declared) == CLAUSE


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("iso-8859-2", POLISH),
        ("windows-1250", POLISH),
        ("iso-8859-15", "The fee is €5 for each œuvre."),
        ("koi8-r", "ООО Фонарь does not sell your data."),
        ("shift_jis", "株式会社ランタン doesn’t sell your data."),
    ],
)
def test_a_declared_encoding_is_used(encoding, text):
    page = f"<meta charset={encoding}><p>{text}</p>"
    assert decoded(page.encode(encoding)) == page
    assert decoded(text.encode(encoding), charset=encoding) == text


@pytest.mark.parametrize("kind", ["text/html", "text/plain"])
def test_a_servers_declaration_is_used(site, kind):
    headers = {"Content-Type": f"{kind}; charset=ISO-8859-2"}
    with Reader() as reader:
        reading = reader.read_url(site.serve("/", POLISH.encode("iso-8859-2"), headers=headers))
    assert reading.document.text == POLISH


def test_text_that_was_garbled_before_is_left_as_it_is_but_read_rightly():
    garbled = "We donâ€™t use tracking pixels."
    assert decoded(garbled.encode()) == garbled
    assert split_sentences(garbled)[0].text == "We don't use tracking pixels."
