"""Struck-out text, comments and hidden markup in pages and in Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.content import Content
from smallprint.text.markup import clean, mask
from smallprint.text.reading import read_content
from smallprint.text.sentences import split_sentences

OPENING = (
    "<h1>Terms of Service</h1><p>These terms govern your use of the Lantern service. We may "
    "suspend your account at any time, and we are not liable for any damages that follow.</p>"
)
CLOSING = "<p>The laws of Ireland govern this agreement, and its courts hear any dispute.</p>"
CLAUSE = "You waive your right to a class action."


def text_of(inside="", after="", css=""):
    page = f"<style>{css}</style><main>{OPENING}{inside}{CLOSING}</main>{after}"
    return read_content(Content(data=page.encode(), name="a.html"), "a").text


def quotes(text):
    return [clean(text[each.start : each.end]) for each in split_sentences(text)]


@pytest.mark.parametrize(
    ("markup", "css"),
    [
        ("<p><s>{}</s></p>", ""),
        ("<STRIKE><p>{}</p><ul><li>Fees</ul></STRIKE>", ""),
        ("<p style='color:red; TEXT-DECORATION: underline line-through'>{}</p>", ""),
        ("<p><b style='text-decoration-line:line-through'>{}</b></p>", ""),
        ("<p class='mt-2 line-through'>{}</p>", ""),
        ("<p class='c1 c7'>{}</p>", ".c1{color:red} /* } */ .c7{text-decoration:line-through}"),
        ("<p id=old>{}</p>", "a:hover, p#old, i::after {text-decoration: line-through}"),
        ("<div class=was><p><em>{}</em></div>", ".was > p em {text-decoration: line-through}"),
        ("<p class=x>{}</p>", "@layer a { @media screen { .x {text-decoration:line-through} } }"),
        ("<template><p>{}</p></template>", ""),
        ("<x-y><template shadowrootmode=open><template>{}</template></template></x-y>", ""),
        ("<label for=a>{}</label><div><input id=a></div>", ""),
        ("<label>{} <select></select></label>", ""),
        ("<form><div hidden><label><input type=checkbox> {}</label></div></form>", ""),
        ("<form class=d-none><p>{}</p><input type=email></form>", ""),
        ("<div style='display: none'><span>Referrer URL</span><input type=hidden></div>", ""),
        ("<div style='position:absolute;left:-9999px'>Leave this empty<input></div>", ""),
        ("<textarea hidden>{}</textarea>", ""),
    ],
)
def test_left_out_of_a_page(markup, css):
    placed = markup.format(CLAUSE)
    assert text_of(placed, css=css) == text_of(after=placed, css=css) == text_of()


@pytest.mark.parametrize(
    ("markup", "css"),
    [
        ("<p class=a>{}</p>", ".a{text-decoration:underline} .b{text-decoration:line-through}"),
        ("<p class=a>{}</p>", ".a:hover, .a::before, .a.b, .b .a {text-decoration:line-through}"),
        ("<p>{}</p>", ":is(.a, p, .b) .c {text-decoration:line-through}"),
        ("<p>{}</p>", ".a { p {text-decoration:line-through} } p { .b {text-decoration:none} }"),
        ("<p>{}</p>", "p { .b {text-decoration:line-through} }"),
        ("<p>{}</p>", "@media print { p {text-decoration:line-through} }"),
        ("<p>{}</p>", "/* p {text-decoration:line-through} */"),
        ("<p><b>{}</b></p>", "span, em {text-decoration:line-through}"),
        ("<p class='a b'>{}</p>", ".a.b{text-decoration:none} .a{text-decoration:line-through}"),
        ("<p class=a style='text-decoration:none'>{}</p>", ".a{text-decoration:line-through}"),
        ("<p class='hover:line-through'>{}</p>", ""),
        ("<p><s>Never closed</p><p>{}</p>", ""),
        ("<p><s>Old <i>words</s> {}</p>", ""),
        ("<p>{}</p>", ".a{text-decoration:line-through}" + "(" * 5_000),
        ("<x-y><template shadowroot=closed><p>{}</p></template></x-y>", ""),
        ("<input type=checkbox id=a><label for=a>{}</label>", ""),
        ("<label>{}</label>", ""),
        ("<div class=collapse hidden><p>{}</p><input type=checkbox></div>", ""),
    ],
    ids=lambda value: value[:40],
)
def test_kept_in_a_page(markup, css):
    placed = markup.format(CLAUSE)
    assert CLAUSE in text_of(placed, css=css)
    assert CLAUSE in text_of(after=placed, css=css)


def test_a_hidden_form_goes_whole_only_outside_the_policy():
    form = f"<div hidden><p>{CLAUSE}</p><input type=email></div>"
    assert CLAUSE in text_of(form)
    assert CLAUSE not in text_of(after=form)


def test_a_struck_cell_or_item_keeps_its_place():
    text = text_of(
        "<table><tr><td>Email<td class=line-through>Sold<td>Kept</table>"
        "<ol><li><s>One</s><li>We<s> never </s>sell it</ol>"
    )
    assert "| Email | | Kept |\n\n2. We sell it" in text.replace("  ", " ")


def test_the_style_sheets_of_a_page_saved_as_a_single_file():
    archive = (
        'Content-Type: multipart/related; boundary="cut"\n\n--cut\nContent-Type: text/html\n\n'
        "<p>We <span class=a>never </span>sell your data.</p>\n--cut\nContent-Type: text/css\n\n"
        ".a { text-decoration: line-through }\n--cut--\n"
    )
    document = read_content(Content(data=archive.encode(), name="a.mhtml"), "a")
    assert document.text == "We sell your data."


UNSAID = [
    *("~~{}~~", "~~**{}**~~", "<s>{}</s>", "<del>\n\n{}\n\n</del>", "<template>{}</template>"),
    '<span style="text-decoration: line-through"><span>Old.</span> {}</span>',
    *("{{/* {} */}}", "{{ /*\n\n{}\n\n*/ }}", "{{{{/* {} */}}}}", "{{# {} #}}"),
    *("{{% comment %}}\n{}\n\n{{% endcomment %}}", "{{%- comment -%}}{}{{%- endcomment -%}}"),
    *("{{% # {} %}}", "{{{{!-- {} --}}}}", "{{::comment}}{}{{:/}}", "[//]: # ({})"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("unsaid", UNSAID)
def test_left_out_of_markdown(unsaid, line_end):
    text = f"We keep logs.\n\n{unsaid.format(CLAUSE)}\n\nWe sell ads.".replace("\n", line_end)
    assert quotes(text) == ["We keep logs.", "We sell ads."]


@pytest.mark.parametrize("struck", ["~~do\nnot~~", "".join(c + "\u0336" for c in "do not")])
def test_a_sentence_is_read_without_its_struck_words(struck):
    text = f"We {struck} sell your data."
    assert [each.text for each in split_sentences(text)] == quotes(text) == ["We sell your data."]


@pytest.mark.parametrize(
    "text",
    [
        "~~~\n{}\n~~~",
        "~~ {} ~~",
        "~~Never closed.\n\n{} Not here~~",
        "It takes ~5 days. {} Or~ more.",
        "<s>Never closed. {}",
        "{{/* Never closed.\n\n{}\n\n{{/* Closed. */}}",
        "## Fees {{#fees}}\n\n{}\n\n{{# A note. #}}",
        "{{% if paid %}}{}{{% endif %}}",
    ],
)
def test_kept_in_markdown(text):
    assert CLAUSE in clean(text.format(CLAUSE))


@pytest.mark.parametrize(
    "sentence",
    [
        "_ga, _gid and __cf_bm are cookies.",
        "We set _ga_* and _ga_<id> on *.lantern.example and *.lantern.test for you.",
        "Delivery is free* for members",
        "We never sell your data.*",
        "Fields marked (*) or “*” are required, and those marked (*) are public.",
        "See https://lantern.example/_legal_/terms for wp_user_ cookies.",
        "Sign here:___ and pay 2*3*4 euros.",
    ],
)
def test_a_quote_keeps_literal_marks(sentence):
    text = f"We keep logs.\n\n{sentence}\n\nWe sell _ads_ and *news*."
    middle = split_sentences(text)[1]
    assert text[middle.start : middle.end] == sentence
    assert quotes(text) == ["We keep logs.", sentence, "We sell ads and news."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("_Cookies_ are *small*", ["Cookies are small"]),
        ("**Cookies** are ***small***", ["Cookies are small"]),
        ("**_Cookies_** are __small__", ["Cookies are small"]),
        ("_**Cookies**_ are `_small_` or \\_tiny\\_", ["Cookies are _small_ or _tiny_"]),
        ("*We keep\nlogs. We sell ads.*", ["We keep logs.", "We sell ads."]),
        ("In short: _We keep logs. We sell ads._", ["In short: We keep logs.", "We sell ads."]),
        ("_See our_ [_policy_](/p)_._", ["See our policy."]),
        ("It is free.* We sell ads.", ["It is free.*", "We sell ads."]),
    ],
)
def test_a_quote_loses_emphasis_marks(text, expected):
    assert quotes(text) == expected


MARKS = "~~ ~ {/* */} {# #} <s> </s> <!-- --> * ** _ __ ` \\ \u0336 â€™ â€\x9d We sell . |".split()


@given(st.lists(st.sampled_from([*MARKS, " ", "\n", "\n\n", "\r\n"])).map("".join))
def test_marks_move_no_offset_and_sentences_never_overlap(text):
    assert len(mask(text)) == len(text)
    edges = [edge for each in split_sentences(text) for edge in (each.start, each.end)]
    assert edges == sorted(edges)
