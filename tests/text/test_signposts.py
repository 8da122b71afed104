"""Pages and texts that hold no policy, and short policies that look like them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text import parts
from smallprint.text.content import Content
from smallprint.text.reading import read_content
from smallprint.text.screening import screen

TOPICS = ["What we collect", "How we share it", "Retention", "Your rights", "Children"]
INTRO = (
    "<p>At Lantern, your privacy matters. This notice explains what personal data we collect, how "
    "we use it and the rights that you have. Last updated 3 May 2026.</p>"
)
TERMS_INTRO = (
    "<p>Welcome to Lantern. These terms govern your use of our services. By creating an account "
    "you agree to be bound by them, so please read them carefully.</p>"
)
SHORT = (
    "<h2 id=a>What we collect</h2><p>We keep your email address for a year.</p>"
    "<h2 id=b>How we share it</h2><p>We never sell your personal data.</p>"
    "<h2 id=c>Your rights</h2><p>You can delete your account at any time.</p>"
)
TINY = (
    "<p>The Pebble app does not collect any personal data from its users. Your notes stay on "
    "your own phone.</p>"
)
SCRIPT = "<script src=/app.js></script>"


def each(template):
    return "".join(template.format(title=title, n=n) for n, title in enumerate(TOPICS, 1))


def page(body, title="Privacy Policy"):
    return (
        f"<!doctype html><title>{title} | Lantern</title><header><a href=/how>How it works</a> "
        f"<a href=/security>Security</a></header><div class=page><h1>{title}</h1>{body}</div>"
        "<footer><a href=/terms>Terms</a> <a href=/report.pdf>Annual report</a></footer>"
    )


def read(text):
    return screen(read_content(Content(data=text.encode(), name=""), "input")).document


REFUSED = {
    ("not_a_policy", "index of chapters"): [
        page(
            "<p>These terms apply to all users of our service. They consist of three parts.<ol>"
            "<li><a href=a>Buying</a><li><a href=b>Selling</a><li><a href=c>The rest</a></ol>",
            "Terms",
        ),
        page(INTRO + "<ol>" + each("<li><a href=p{n}.html>{title}</a>") + "</ol>"),
        page(
            INTRO
            + each(
                "<div class=card><h3><a href=/p/{n}>{title}</a></h3><p>Find out how we look after "
                "your personal information, and the choices that you have.</p></div>"
            )
        ),
        page(
            TERMS_INTRO + "<table>" + each("<tr><td>Part {n}<td><a href=?p={n}>{title}</a>"),
            "Terms of Use",
        ),
        page(f"{INTRO}<p>Pick a topic from the menu.</p><nav>{each('<a href=/{n}>{title}</a>')}"),
        page(
            "<p>Here you will find the agreements and policies that apply to our services.</p>"
            "<ul><li><a href=/t>Terms of Service</a><li><a href=/p>Privacy Policy</a></ul>",
            "Legal",
        ),
        "# Privacy Policy\n\nWe care about your personal data.\n\n" + each("- [{title}]({n}.md)\n"),
    ],
    ("not_a_policy", "PDF"): [
        page("<p>We keep our privacy policy as a file that you can save.<p><a href=p.pdf>Open</a>"),
        page(INTRO + "<a class=button href=/files/42>Download (PDF, 240 KB)</a>"),
        page(TERMS_INTRO + "<p>The full terms are in <a href=t.pdf>this file</a>.", "Terms"),
        page("<p>We never sell your data. Download the <a href=p.pdf>full policy</a> for more."),
        "Privacy Policy\n\nOur privacy policy is available as a PDF. Download it to learn how we "
        "use your personal data.\n\nDownload PDF",
        "Please download our [terms of service](terms.pdf).",
    ],
    ("not_a_policy", "frame"): [
        page(INTRO + "<iframe src=https://docs.example/d/e/2PACX/pub></iframe>"),
        page(INTRO + TINY + "<iframe data-src=/legal/inner src=about:blank></iframe>"),
        page(TERMS_INTRO + "<object data=/f/1.pdf type=application/pdf></object>", "Terms"),
        "<html><frameset><frame src=inner.html></frameset></html>",
        "# Privacy Policy\n\nRead how we use your personal data.\n\n<iframe src='/p'></iframe>",
    ],
    ("needs_javascript", "JavaScript"): [
        page(f"{INTRO}<div name=termly-embed data-id=1></div>{SCRIPT}"),
        page(f"{INTRO}{TINY}<div class=otnotice id=otnotice-1>Loading…</div>{SCRIPT}"),
        page(f"{INTRO}<div id=x9></div><script src=https://cdn.example/w.js></script>"),
        page(f"{TERMS_INTRO}<div data-id=7></div><script src=/embed.js></script>", "Terms of Use"),
    ],
    ("needs_javascript", "titles but no text"): [
        page(TINY + each("<details><summary>Topic {n}</summary><p></p></details>") + SCRIPT),
        page(INTRO + TINY + each("<details><summary>{title}</summary></details>") + SCRIPT),
        page(INTRO + TINY + each("<h3>{n}. {title}</h3><div>Loading...</div>") + SCRIPT),
        page(INTRO + each("<div><button aria-expanded=false>{title} +</button></div>") + SCRIPT),
        page(TINY + each("<div class=accordion-item><button>{title}</button></div>") + SCRIPT),
    ],
    ("not_a_policy", "titles but no text"): [
        "Privacy\nWe never sell your data.\n\nWhat do we keep?\nWhy do we keep it?\nWho sees it?",
        "# Privacy Policy\n\nWe never sell your personal data.\n\n" + each("## {title}\n\n"),
        "Privacy Policy\nWe never sell your data. Open each section for more.\n"
        + each("{title}\n"),
        "Privacy Notice\n\nThis notice covers your personal data.\n\n" + each("{n}. {title}\n"),
    ],
    ("not_a_policy", "only introduces"): [
        "Privacy Policy\n\nYour privacy matters to us. Please read our privacy policy below.",
        "Terms of Service\n\nOur terms have moved to https://lantern.example/legal.",
        page(INTRO),
    ],
    ("blocked", "bot check"): [
        page(
            "<p>Our website uses a security service to protect our users and their personal data "
            "from automated abuse. Something about your connection seems unusual.<p>Turn off your "
            "VPN, accept cookies and try again. We may retain your IP address under our privacy "
            "policy and terms.<p>Reference number: 18.2f",
            "Hold on",
        ),
        page(
            "<div class=cf-turnstile></div><p>To protect our users, our service and your account "
            "from bots and unauthorised use, we sometimes ask visitors for a moment of patience. "
            "This site needs cookies and JavaScript. Our terms prohibit scraping.",
            "One more step",
        ),
        page(
            "<p>Your request was flagged as automated traffic. Solve the puzzle to continue to the "
            "site. We are sorry. If you use a VPN or an ad blocker, switch it off and try again. "
            "We process your IP address and cookies to protect our users."
        ),
        "Why am I seeing this?\n\nWe protect our users and our services from bots. Our firewall "
        "has stopped this visit because it breaches our terms. You may not use the site with "
        "third-party tracking extensions.\n\nIf this is a mistake, give support your IP address.",
    ],
    ("not_a_policy", "JSON"): [
        '{"error": {"code": "not_found", "message": "No privacy policy exists for this user."}}',
        '[{"status": 503, "detail": "The terms of service are being updated. Try later."}]',
        '{"message": "Missing Authentication Token"}',
        '<html><body><pre>{"success":false,"reason":"You must accept our terms."}</pre></html>',
        page('<pre>{"errors": [{"title": "We could not load your personal data policy."}]}</pre>'),
        '```json\n{"statusCode": 401, "message": "You must agree to the terms of service"}\n```',
        '<?xml version="1.0"?><Error><Code>NoSuchKey</Code><Key>privacy-policy</Key></Error>',
    ],
}


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        pytest.param(text, status, cause, id=f"{cause} {status} {n}")
        for (status, cause), texts in REFUSED.items()
        for n, text in enumerate(texts)
    ],
)
def test_what_holds_no_policy_is_refused_by_name(text, status, cause):
    document = read(text)
    assert (document.status, cause in (document.message or "")) == (status, True), document.message


ACCEPTED = [
    page(TINY + SCRIPT),
    page(TINY + "<iframe src=https://www.youtube.com/embed/1 title='Our privacy video'></iframe>"),
    page(TINY + "<iframe src=https://cdn.example/7></iframe>"),
    page(TINY + "<iframe src=https://cdn.example/7 height=100% allow=autoplay></iframe>"),
    page(TINY + "<iframe src='/stats?action=optOut' title=Privacy></iframe>"),
    page(TINY + "<p>You can also download this policy as a <a href=p.pdf>PDF</a>."),
    page(TINY + "<ul><li><a href=/t>Terms of Service</a><li><a href=/c>Cookie Policy</a></ul>"),
    page(f"{INTRO}{SHORT}<a href=p.pdf>Download PDF</a><div id=privacy></div>{SCRIPT}"),
    page(f"<p>Choose a section:<ul>{each('<li><a href=#{n}>{title}</a>')}</ul>{SHORT}"),
    page(f"{SHORT}<ul>{each('<li><a href=/help/{n}>{title}</a>')}</ul>"),
    page(each("<details><summary>{title}</summary>We keep it for {n} days.</details>") + SCRIPT),
    page(f"{SHORT}<p>Tick the box if you want our news.<div class=g-recaptcha></div>"),
    page(
        "<p>When you use our services, we collect this personal data:</p>"
        "<ul><li>Account data<li>Payment data<li>Cookies<li>Content</ul>"
    ),
    "# Privacy\n\n## We never track you\n\n## We do not sell your data\n\n## No cookies",
    "Privacy Policy\n\nWe do not collect personal data.\n\nCookies\nSecurity\nAccount\nRefunds",
    "Privacy Policy\n\nContents\n1. Data\n2. Sharing\n3. Rights\n\n1. Data\nWe keep your email.\n\n"
    "2. Sharing\nWe never sell it.\n\n3. Rights\nYou can delete it.",
    "Privacy Policy\n\nWhat data is collected?\nNone\n\nWho gets it?\nNobody\n\nAny cookies?\nNo",
    "Terms of Use\n\nYou must not use bots. If your traffic looks automated, we may block your IP "
    "address and ask you to solve a captcha. VPN users can try again later. We are not liable.",
    'API Terms\n\nYou must not exceed your quota, or we answer {"error": 429} and may suspend you.',
    "You can download your data at any time.",
    "Previous versions of this policy are available here.",
    "By using the site you agree to the terms below.",
    "Changes to these terms will be published on this page.",
]


@pytest.mark.parametrize("text", ACCEPTED, ids=range(len(ACCEPTED)))
def test_short_policies_and_clauses_are_accepted(text):
    assert read(text).message is None


LABELS = st.none() | st.text(min_size=1, max_size=200)


@given(
    st.lists(
        st.builds(
            Content, data=st.binary(), name=st.text(max_size=200), media_type=LABELS, charset=LABELS
        ),
        min_size=1,
        max_size=3,
    )
)
def test_parts_are_unpacked_as_they_were_packed(contents):
    assert parts.unpack(parts.pack(contents)) == contents


def test_stored_parts_can_be_read_again():
    stored = (
        'Content-Type: multipart/related; boundary="smallprint-parts-1"\n\n'
        "--smallprint-parts-1\nContent-Transfer-Encoding: base64\nPart-Name: /1\n"
        "Part-Type: text/html\nPart-Charset: cp1252\n\nPHA+Tm8gY2Fm6SByZWZ1bmRzLg==\n\n"
        "--smallprint-parts-1\nContent-Transfer-Encoding: base64\nPart-Name: /2.md\n"
        "Part-Type: \nPart-Charset: \n\nV2Ugc2VsbCBkYXRhLg==\n\n--smallprint-parts-1--\n"
    )
    assert read(stored).text == "No café refunds.\n\nWe sell data."
