"""Words that are not a policy's own, beside a policy's words that resemble them."""

import io
import zipfile

import pytest

from smallprint.text.content import Content
from smallprint.text.markup import clean
from smallprint.text.reading import read_content
from smallprint.text.screening import screen

CLAUSES = (
    "<p>We may suspend your account at any time, and we are not liable for any damages.</p>"
    "<p>You must not use the service for any unlawful purpose, or to infringe a copyright.</p>"
    "<p>The laws of Ireland govern this agreement, and its courts hear any dispute.</p>"
)
USES = "We use cookies for advertising."
SUMMARY = "<p>You can ask us to erase your data. We never sell your personal data.</p>"


def read(body, after=""):
    page = f"<body><main><h1>Privacy Policy</h1>{body}</main>{after}"
    return screen(read_content(Content(data=page.encode(), name="a.html"), "a")).document


@pytest.mark.parametrize(
    ("inside", "after"),
    [
        (f"<cookie-consent><p>{USES}</p></cookie-consent>", ""),
        (f"<div style=position:fixed>{USES} <a href=/p>Read more</a></div>", ""),
        ("", f"<div><p>{USES}</p><button>Cookie settings</button></div>"),
        ("", "<div role=dialog><p>Our advertising partners see you.</p><button>Agree</button>"),
        ("<ul><li hidden>Referrer<input></ul><textarea>Your message</textarea>", ""),
        ("<div hidden><label>Referrer</label></div><label>Source</label><p><input></p>", ""),
    ],
)
def test_banners_and_fields_are_dropped(inside, after):
    assert read(CLAUSES + inside, after).text == read(CLAUSES).text


@pytest.mark.parametrize(
    "section",
    [
        f"<h2>Cookies</h2><div class=cookie-notice><p>{USES}</p></div>",
        f"<div><h2>Cookies</h2><p>{USES}</p><button>Cookie settings</button></div>",
        f"<textarea>{USES * 5}</textarea>",
    ],
)
def test_sections_that_resemble_them_stay(section):
    assert USES in read(CLAUSES + section).text


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("<p>This policy describes what we collect: your email address and IP address.", "ok"),
        ("<p>The app transmits zero personal data.<p><a href=/p.pdf>PDF version</a>", "ok"),
        (f"{SUMMARY}<p>Read the policy below.</p><script src=/e.js></script>", "needs_javascript"),
        (f"{SUMMARY}<p><a href=/p.pdf>Download the full policy</a>", "not_a_policy"),
        ("<p>Choose your region to see the privacy policy for your data.", "not_a_policy"),
        ("<p>We must know that you are not a robot.<div class=h-captcha></div>", "blocked"),
    ],
)
def test_short_pages(body, status):
    assert read(body).status == status


@pytest.mark.parametrize(
    "frame", ["src=//platform.example/7", "src=//chatter.example/7 title='Privacy policy'"]
)
def test_a_frames_host_does_not_make_it_a_widget(frame):
    assert "in a frame" in read(f"<iframe {frame}></iframe>").message


@pytest.mark.parametrize(
    "unsaid",
    [
        "{% comment %}{% comment %}a{% endcomment %}b{% endcomment %}",
        "{% liquid\n# a\n%}",
        "{\n// a\n}",
        "<%# a %>",
        "~~a ~~",
        "<s>a</S >",
    ],
)
def test_comments_and_strikes(unsaid):
    assert clean(f"Before {unsaid} after") == "Before after"


def test_a_name_keeps_its_underscores():
    assert clean("We set _pk_id_ _always_.") == "We set _pk_id_ always."


def test_an_open_document_without_a_manifest():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("content.xml", f"<a><body><text><p>{USES}</p></text></body></a>")
    assert read_content(Content(data=data.getvalue(), name="a.odt"), "a").text == USES
