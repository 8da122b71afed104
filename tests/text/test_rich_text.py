import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.content import Content
from smallprint.text.limits import MAX_CHARACTERS, MAX_NESTING, MAX_RTF_CODES
from smallprint.text.reading import read_content

HEADER = (
    r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset238 Arial CE;}"
    r"{\f2\fcharset128 Mincho;}}{\colortbl;\red0\green0\blue0;}{\stylesheet{\s1\strike Old;}}"
    r"{\*\generator Quill;}{\info{\title Draft}}{\header\pard Confidential\par}"
)


def read(body, end="}"):
    return read_content(Content(data=f"{HEADER}{body}{end}".encode("latin-1"), name="a.txt"), "a")


def test_headings_lists_and_tables_under_any_name():
    document = read(
        r"\pard\outlinelevel1 Privacy\par\pard We will {\b never}:\par"
        r"{\listtext\'b7\tab}\pard\ls1 sell <your> data\par{\listtext o\tab}\ilvl1 or rent it\par"
        r"\pard{\pntext 1.\tab}{\*\pn{\pntxta .}}Ask us.\par"
        r"\trowd\cellx1\cellx2\pard\intbl Email\cell\cell Ads\par Sales\cell\row\pard The end"
    )
    assert document.extractor == "rtf/1"
    assert document.text.split("\n\n") == [
        *("## Privacy", "We will never:", "- sell <your> data", "  - or rent it", "1. Ask us."),
        *("| Email |  | Ads Sales |", "The end"),
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"We {\strike never }sell \striked1 or rent \striked0 it", "We sell it"),
        (r"\strike Old\par\plain New {\v hidden}{\deleted gone}{\revised words}", "New words"),
        (r"\strike Old {\strike0 new} old", "new"),
        (r"don\'92t don\rquote t don\u8217?t {\uc0\u8217 s}\u8217\'92", "don’t don’t don’t ’s’"),
        (r"{\f1 \'a3\'f3d\'9f} \'a3 {\f2 \'83A} \u-10179?\u-8704?", "Łódź £ ア 😀"),
        ("The Café’s “terms”".encode().decode("latin-1"), "The Café’s “terms”"),
        ("wrap\r\nped\\line line\\\nparagraph \\{1\\}", "wrapped\nline\n\nparagraph {1}"),
        (r'See {\field{\*\fldinst{HYPERLINK "https://a.example"}}{\fldrslt this}}.', "See this."),
        (r"Free{\*\footnote\pard For a week.} use{\*\annotation No!}", "Free use\n\nFor a week."),
        (r"A{\shp{\*\shpinst{\sp{\sn x}}{\shptxt Box\par}}{\shprslt Box}} b", "A b\n\nBox"),
        (r"A {\pict\bin4 }}{\}picture", "A picture"),
    ],
)
def test_text(body, expected):
    assert read(body).text == expected


@pytest.mark.parametrize(
    ("body", "end", "status", "cause"),
    [
        ("We do not", "", "unreadable", "cut short"),
        (r"{\pict 0a0b}", "}", "unreadable", "only pictures"),
        ("{" * MAX_NESTING, "}", "too_large", "2,000 levels"),
        (r"\b" * MAX_RTF_CODES, "}", "too_large", "1,500,000 RTF codes"),
        ("a" * (MAX_CHARACTERS + 1), "}", "too_large", "2,000,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(body, end, status, cause):
    document = read(body, end)
    assert document.status == status
    assert cause in document.message


CODES = r"""
    { } \* \par \cell \row \intbl \u-1 \u55357 \uc-1 \' \'e9 \bin3 \bin-1 \ilvl-3 \ansicpg0 \f2
    \footnote \listtext \strike \outlinelevel9 \ text
""".split()


@given(st.lists(st.sampled_from(CODES)).map(" ".join))
def test_any_codes_get_a_status(body):
    document = read(body)
    assert (document.status == "ok") == (document.message is None)
