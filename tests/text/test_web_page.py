import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.content import Content
from smallprint.text.limits import MAX_NESTING, MAX_TAGS
from smallprint.text.reading import read_content
from smallprint.text.screening import screen
from smallprint.text.sentences import span_text, split_sentences

OPENING = (
    "<h1>Terms of Service</h1><p>These terms govern your use of the Lantern service. We may "
    "suspend your account at any time, and we are not liable for any damages that follow.</p>"
)
CLOSING = "<p>The laws of Ireland govern this agreement, and its courts hear any dispute.</p>"
CLAUSE = "We share cookies and your location with advertisers."


def read(page):
    return screen(read_content(Content(data=page.encode(), name="a.html"), "a.html"))[0]


def text_of(inside="", before="", after=""):
    document = read(f"<body>{before}<main>{OPENING}{inside}{CLOSING}</main>{after}</body>")
    assert document.status == "ok", document.message
    return document.text


def middle(inside):
    return "\n\n".join(text_of(inside).split("\n\n")[2:-1])


HOMES_OF_A_CLAUSE = [
    "<details><summary>More</summary>{}</details>",
    "<div class='accordion-body collapse' style='display:none' aria-hidden=true>{}</div>",
    "<div role=tabpanel hidden><p>{}</p></div>",
    "<section id=cookies><h2>Cookies</h2><p>{}</p><button>Accept cookies</button></section>",
    "<section class=cookie-notice><h2>Cookie notice</h2><p>{}</p></section>",
    "<div class=consent><p>{}</p><a href=#>Manage cookie settings</a></div>",
    "<form><p>{}</p><input type=submit value='I agree'></form>",
    "<div role=dialog><h2>More terms</h2><p>{}</p><button>Back</button></div>",
    "<aside>{}</aside>",
    "<header><p>{}</p></header>",
    "<footer><a href=/>Home</a><p>{}</p></footer>",
    "<div class='menu sidebar'><p>{}</p></div>",
    "<textarea readonly>{}</textarea>",
    "<noscript><p>{}</p></noscript>",
    "<x-panel><template shadowrootmode=open><p>{}</p></template></x-panel>",
    "<p><a href=/more>{}</a></p>",
    "<script src=a.js /><p>{}</p>",
    "<table><tr><td><a href=/>Home</a><td><h2>Ads</h2><p>{}</table>",
]


@pytest.mark.parametrize("home", HOMES_OF_A_CLAUSE)
def test_a_clause_is_kept_wherever_it_lives(home):
    placed = home.format(CLAUSE)
    assert CLAUSE in text_of(placed)
    assert CLAUSE in read(OPENING + placed + CLOSING).text


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav><ul><li><a href=/>Pricing</a><li>Blog</ul></nav>",
        "<header><a href=/><b>Lantern</b></a> <span>Light for all</span></header>",
        "<div class=topNav><a href=/a>Track every visitor with our analytics pixels.</a></div>",
        "<nav><a href=/a>Ads</a><p>Track every visitor across all your sites.</p></nav>",
        f"<div><h2>Hi</h2><p>{CLAUSE}</p><button>Allow</button><button>Deny</button></div>",
        "<a href=#main>Skip to content</a>",
        "<script>var a = '<p>We sell your data.</p>'</script><style>p {}</style><!-- note -->",
        "<footer><a href=/>Do Not Sell</a><p>© 2026 Lantern Ltd. All rights reserved.</p></footer>",
        "<noscript>You need to enable JavaScript to run this app.</noscript>",
        "<select><option>English<option>Deutsch</select><svg><text>Logo</text></svg>",
        f"<div id=cookie-banner>{CLAUSE}</div>",
        f"<div id=onetrust-consent-sdk><h2>Your choices</h2><p>{CLAUSE * 60}</p></div>",
        f"<div class=cookieConsent><p>{CLAUSE}</p><button>OK</button></div>",
        f"<div role=dialog><h2>Hi</h2><p>{CLAUSE}</p><p><button>Reject all</button></div>",
        "<div class=x1><p>This site uses cookies for ads.</p><p><button>Accept all</button></div>",
    ],
)
def test_furniture_is_dropped(furniture):
    assert text_of(before=furniture) == text_of(after=furniture) == text_of()


@pytest.mark.parametrize("holder", ["main", "div"])
@pytest.mark.parametrize("name", ["how-we-share", "search", "menu", "footer", "cookie-banner"])
def test_a_short_section_is_kept_whatever_its_name(name, holder):
    section = (
        f"<section id={name}><h2>Ads</h2><p>No refunds.</p><ul><li>Location</ul>"
        "<table><tr><td>_id<td>2 years</table></section>"
    )
    text = read(f"<{holder}>{OPENING}{CLOSING}{section}</{holder}>").text
    assert text.endswith("## Ads\n\nNo refunds.\n\n- Location\n\n| _id | 2 years |")


def test_a_policy_in_a_dialog_is_no_banner():
    dialog = f"<div role=dialog><h5>Privacy Policy</h5><p>{CLAUSE}</p><button>Close</button></div>"
    assert CLAUSE in text_of(after=dialog)


@pytest.mark.parametrize("wrapper", ["nav", "div class='has-sidebar cookie-banner-open'", "form"])
def test_a_suspect_wrapper_does_not_take_the_policy_with_it(wrapper):
    policy = OPENING + "<ul><li>No refunds</li></ul>" + f"<p>{CLAUSE}</p>" * 3 + CLOSING
    assert read(f"<{wrapper}>{policy}").text == read(policy).text


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>We <b>do\n  not</b> s<i>ell</i> &amp; rent.</p>", "We do not sell & rent."),
        ("<p>One<br>two<br><br>Three</p>", "One\ntwo\n\nThree"),
        ("<p><span>Email</span><span>Sold</span></p>", "Email Sold"),
        ("<p>We <del>sell</del><ins>keep</ins> it.<sup><a href=#n>1</a></sup></p>", "We keep it."),
        ("<button aria-expanded=false>We never sell</button>", "We never sell"),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ("<ol start=4><li>a<ul><li><p>b<p>c</ul><li>d</ol>", "4. a\n\n  - b\n\n    c\n\n5. d"),
        ("<p>We use:<ul><li><a href=/a>Adnet</a></ul>", "We use:\n\n- Adnet"),
        ("<ul><li><a href=#s1>Class action waiver</a></ul>", ""),
        (
            "<table><tr><th>Email<td><p>Ads<p>Sales<td><img alt=No></table>",
            "| Email | Ads Sales | No |",
        ),
        ("<div role=row><span role=cell>a</span><span role=cell>b</span></div>", "| a | b |"),
    ],
)
def test_structure(markup, expected):
    assert middle(markup) == expected


def test_the_model_reads_items_with_their_lead_in_and_cells_apart():
    text = middle(
        "<h3>What we never do</h3><ul><li>sell your data</li></ul>"
        "<p>We will never:</p><ol type=a><li>rent it;</li><li>trade it.</li></ol>"
        "<table><tr><td>We keep logs.</td><td>They last a week.</td></tr></table>"
    )
    assert [span_text([sentence]) for sentence in split_sentences(text)] == [
        *("What we never do", "What we never do: sell your data"),
        *("We will never:", "We will never: rent it;", "We will never: trade it."),
        *("We keep logs.", "They last a week."),
    ]


LEGAL_FOOTER = (
    "<footer><p>"
    + "By using this website you agree to our terms and privacy policy. " * 10
    + "</p>"
)


@pytest.mark.parametrize(
    ("page", "status", "advice"),
    [
        ("<title>Just a moment...</title><script src=c.js></script>", "blocked", "browser"),
        ("<title>Lantern</title><div id=px-captcha></div><script></script>", "blocked", "bot"),
        (
            "<h1>Welcome back</h1><form><input type=password><button>Go</button></form>"
            "<p>By signing in you agree to our Terms of Service and Privacy Policy.</p>",
            "blocked",
            "login",
        ),
        (
            "<title>Privacy</title><div id=root></div><script src=a.js></script>",
            "needs_javascript",
            "--render",
        ),
        (
            f"<nav>Home</nav><main></main>{LEGAL_FOOTER}<script></script>",
            "needs_javascript",
            "--render",
        ),
        (
            "<noscript>Please enable JavaScript.</noscript><script></script>",
            "needs_javascript",
            "--render",
        ),
        (
            f"<h1>404</h1><p>It has moved.</p>{LEGAL_FOOTER}<script></script>",
            "not_a_policy",
            "error page",
        ),
        (
            "<div class=cookie-bar>We use cookies to improve your experience. <button>OK</button>"
            "</div><script></script>",
            "not_a_policy",
            "banner",
        ),
        (
            f"<h1>Soup</h1>{'<p>Chop the leeks and simmer them.</p>' * 9}{LEGAL_FOOTER}",
            "not_a_policy",
            "domain",
        ),
        ("<h1>Privacy Policy</h1>", "not_a_policy", "domain"),
        ("<h1>Terms</h1><iframe src=/terms-inner></iframe>", "not_a_policy", "frame"),
        ("<html><body> </body></html>", "empty", "no words"),
        (
            "<p>" + "Wir verkaufen Ihre Daten nicht an Dritte. " * 20,
            "unsupported_language",
            "English",
        ),
        ("<div>" * (MAX_NESTING + 1), "too_large", "2,000 levels"),
        ("<ul><li>" * MAX_NESTING, "too_large", "2,000 levels"),
        ("<br>" * (MAX_TAGS + 1), "too_large", "400,000 tags"),
        ("<p " + " ".join(f"a{n}" for n in range(1_001)) + ">", "too_large", "1,000 attributes"),
        ("<p>" + "word " * 400_001, "too_large", "2,000,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(page, status, advice):
    document = read(page)
    assert document.status == status
    assert advice in document.message


def test_a_policy_is_not_refused_for_what_surrounds_it():
    page = "<header><input type=password></header><div class=g-recaptcha></div><div id=app></div>"
    assert text_of(before=page + "<script></script>") == text_of()


@pytest.mark.parametrize("sloppy", ["<p><font size=2>{}", "<li>{}", "<td><b>{}", "<div>{}</div>"])
def test_unclosed_tags_are_not_deep_nesting(sloppy):
    assert text_of(sloppy.format(CLAUSE) * 2 * MAX_NESTING).count(CLAUSE) == 2 * MAX_NESTING


def test_nesting_deeper_than_python_recurses():
    assert CLAUSE in text_of("<div>" * 1_500 + CLAUSE + "</div>" * 1_500)


@given(
    st.lists(
        st.tuples(st.sampled_from(HOMES_OF_A_CLAUSE), st.text("ab <>&é", max_size=9)), max_size=6
    )
)
def test_every_clause_comes_out_once_and_in_order(parts):
    clauses = [
        f"Clause {n} lets us keep x{''.join(w.split())} for ever." for n, (_, w) in enumerate(parts)
    ]
    homes = (home.format(html.escape(c)) for (home, _), c in zip(parts, clauses, strict=True))
    text = text_of("".join(homes))
    assert [text.count(clause) for clause in clauses] == [1] * len(clauses)
    assert clauses == sorted(clauses, key=text.index)


TAGS = "p ul ol li table tr td h1 nav footer a button template br sup pre x-y svg".split()


@given(st.lists(st.sampled_from([*(f"<{t}>" for t in TAGS), *(f"</{t}>" for t in TAGS), CLAUSE])))
def test_any_tag_soup_gets_a_status(pieces):
    document = read("".join(pieces))
    assert (document.status == "ok") == (document.message is None)
