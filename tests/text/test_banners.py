import pytest

from smallprint.text.content import Content
from smallprint.text.reading import read_content

CLAUSES = (
    "<p>These terms govern your use of the Lantern service, and you agree to them.</p>"
    "<p>We may suspend your account at any time, and we are not liable for any damages.</p>"
    "<p>You must not use the service for any unlawful purpose, or to infringe a copyright.</p>"
    "<p>The laws of Ireland govern this agreement, and its courts hear any dispute.</p>"
)
POLICY = f"<h1>Terms of Service</h1>{CLAUSES}"
USES = "We use analytics cookies and advertising cookies from our partners."
CATEGORIES = (
    "<h3>Marketing</h3><p>These cookies are set by our advertising partners to build a profile of "
    "your interests and show you adverts on other sites.</p><input type=checkbox>"
) * 20

ANYWHERE = [
    f"<div class='fixed bottom-0'><p>{USES}</p><button>Sounds good</button></div>",
    f"<div style='position:fixed'><p>{USES}</p><span onclick='hide()'>OK</span></div>",
    f"<div><p>{USES}</p><div class=btn>That’s fine</div></div>",
    f"<div><p>{USES}</p><button aria-label=Close><svg></svg></button></div>",
    f"<div><h3>We value your privacy</h3><p>{USES}</p><a href=/yes>Accept all</a></div>",
    f"<div data-testid=cookie-banner><p>{USES}</p><button>Only essential</button></div>",
    f"<span class=cookie-bar>{USES} <a>Got it!</a></span>",
    f"<div id=tarteaucitronRoot><p>{USES}</p></div>",
    f"<div id=BorlabsCookieBox><h1>Privacy preferences</h1>{CATEGORIES}</div>",
    f"<div class='modal cookie-preferences'>{CATEGORIES}<button>Save my choices</button></div>",
    "<div role=dialog><p>We and our 800 partners use your location for personalised ads.</p>"
    "<button>I agree</button><button>Disagree</button></div>",
    "<div class=consent-popup><p>Your data may be sold to our advertising partners.</p>"
    f"<div><p>{USES}</p><button>Accept</button><button>Reject</button></div></div>",
    f"<div role=dialog><h2>Cookie Policy</h2><p>{USES}</p><button>Accept</button></div>",
]
BESIDE_THE_MAIN_ELEMENT = [
    f"<aside class=cookie-notification><h2>Cookie consent</h2><div>{USES}</div></aside>",
    f"<div class=x7><p>{USES} <a href=/cookies>Learn more</a></p></div>",
    f"<p>{USES}</p><button>Accept</button>",
    f"<section><h2>Biscuits</h2><p>{USES}</p><button>Hide this message</button></section>",
    "<footer><p>This site uses tracking cookies. By continuing you agree to them.</p></footer>",
]
SECTIONS = [
    f"<div class=fixed><h2>Ads</h2><p>{USES} They give you the best experience.</p></div>",
    f"<section id=cookies><h2>Cookies</h2><p>{USES} See our <a>Cookie Policy</a>.</section>",
    f"<h2>Cookies</h2><p>{USES} They give you the best experience. See our cookie policy.</p>",
    f"<div id=ot-sdk-cookie-policy><h3>Cookie list</h3><p>{USES}</p>{CATEGORIES}</div>",
    f"<div class=CookieDeclaration><p>{USES}</p><a href=#>Change your consent</a></div>",
    f"<section id=cookie-policy><h2>Cookie Policy</h2><p>{USES}</p>{CATEGORIES}"
    "<button>Accept all</button><button>Reject all</button></section>",
    f"<div><a href=#a>Essential cookies</a> <a href=#b>Consent</a><p>{USES}</p></div>",
    "<div role=dialog><button aria-label=Close></button><h2>Privacy Policy</h2>"
    f"<p>{USES}</p></div>",
]


def text_of(page):
    document = read_content(Content(data=f"<body>{page}</body>".encode(), name="a.html"), "a")
    assert document.status == "ok", document.message
    return document.text


@pytest.mark.parametrize(
    "page",
    [
        *("{1}<main>{0}</main>", "<main>{0}</main>{1}", "<main>{0}{1}</main>"),
        *("<div>{1}{0}</div>", "<div>{0}</div>{1}", "{0}{1}"),
    ],
)
@pytest.mark.parametrize("banner", ANYWHERE, ids=lambda banner: banner[:40])
def test_a_banner_is_dropped_wherever_it_stands(page, banner):
    assert text_of(page.format(POLICY, banner)) == text_of(POLICY)


@pytest.mark.parametrize("page", ["{1}<main>{0}</main>", "<main>{0}</main>{1}"])
@pytest.mark.parametrize("banner", BESIDE_THE_MAIN_ELEMENT, ids=lambda banner: banner[:40])
def test_fewer_signs_are_enough_outside_the_main_element(page, banner):
    assert text_of(page.format(POLICY, banner)) == text_of(POLICY)


@pytest.mark.parametrize(
    "page", ["<main>{0}{1}</main>", "<main>{0}</main>{1}", "<div>{0}{1}</div>", "{0}{1}"]
)
@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section[:40])
def test_a_policys_own_words_on_cookies_stay(page, section):
    assert USES in text_of(page.format(POLICY, section))


@pytest.mark.parametrize(
    "wrapper", ["main", "div class=cookie-notice", "div class='cc-banner modal'"]
)
def test_a_cookie_policy_with_buttons_stays_and_its_banner_goes(wrapper):
    text = text_of(
        f"<{wrapper}><h1>Cookie Policy</h1><p>{USES}</p>{CATEGORIES}<button>Accept all</button>"
        f"</{wrapper.split()[0]}><div class=cookie-bar>We use tasty cookies. <a>OK</a></div>"
    )
    assert USES in text
    assert text.count("build a profile") == 20
    assert "tasty" not in text
