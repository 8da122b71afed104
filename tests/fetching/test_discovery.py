from types import SimpleNamespace

import pytest
from httpx2 import URL
from selectolax.lexbor import LexborHTMLParser

from smallprint.fetching import crawler
from smallprint.fetching.discovery import discover
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.ownership import Ownership
from smallprint.report import Document
from smallprint.text.content import RefusedError

ACME = "http://acme.example"
SIGNS = {"We may": "ok", "<script": "needs_javascript", "Wir": "unsupported_language"}


def read(content):
    page = content.data.decode()
    status = next((status for sign, status in SIGNS.items() if sign in page), "not_a_policy")
    text = LexborHTMLParser(page).text(separator="\n")
    return Document(source=content.url, status=status, message=status, text=text)


def policy(title):
    return f"<h1>{title}</h1><p>We may do as we like.</p>"


def footer(links):
    return "<footer>{}</footer>".format(
        " | ".join(f'<a href="{href}">{text}</a>' for text, href in links.items())
    )


def found(domain="acme.example"):
    return {
        each.kind: each.document.source if each.document.status == "ok" else each.document.status
        for each in discover(domain, Fetcher(), read)
    }


def failure():
    with pytest.raises(RefusedError) as caught:
        found()
    return caught.value


@pytest.fixture
def acme(site, network):
    return network.add("acme.example", site)


@pytest.fixture
def other(start_site, network):
    """Another host, with a privacy policy at every path."""
    site = start_site()
    site.fallback = lambda request: request.reply(policy("Privacy Policy"))
    for name in "globex legal.acme notacme stripe google policies.google sedo".split():
        network.add(f"{name}.example", site)
    return site


def test_links_by_text_rel_and_href_after_a_redirect(acme):
    acme.redirect("/", "/en/")
    acme.serve(
        "/en/",
        '<base href="docs/"><link rel="privacy-policy" href="p"><a href="cookie-policy">More</a>'
        '<a href="t.pdf#top">Acme Terms &amp; Conditions (PDF)</a>',
    )
    pages = {"terms": "t.pdf", "privacy": "p", "cookies": "cookie-policy"}
    for kind, name in pages.items():
        acme.serve(f"/en/docs/{name}", policy(kind))
    assert found() == {kind: f"{ACME}/en/docs/{name}" for kind, name in pages.items()}
    assert len(acme.requests) == 6


def test_a_hub_one_level_down_on_a_host_with_a_port(site):
    site.serve("/", footer({"Legal": "/about/"}))
    site.serve("/about/", '<a href="a">Affiliate Terms of Use</a><a href="b">Terms of Use</a>')
    site.serve("/about/a", policy("Affiliate Terms"))
    site.serve("/about/b", policy("The rules"))
    assert found(site.host) == {"terms": site.url("/about/b")}


@pytest.mark.parametrize(("body", "code"), [("", 403), ("<script></script>", 200)])
def test_usual_paths_when_the_home_page_is_no_use(acme, body, code):
    acme.serve("/", body, code)
    acme.serve("/terms", "", 500)
    acme.serve("/privacy", policy("Privacy that just works"))
    acme.serve("/privacy-policy", policy("Privacy Policy"))
    assert found() == {"privacy": f"{ACME}/privacy-policy"}


def test_an_international_name_over_https(start_tls_site, network):
    name = "xn--bcher-kva.example"
    network.add(name, start_tls_site(name)).serve("/tos", policy("Terms of Service"))
    assert found("bücher.example") == {"terms": f"https://{name}/tos"}


def test_a_site_that_answers_only_under_www(site, network):
    network.add("www.acme.example", site).serve("/tos", policy("Terms of Service"))
    assert found() == {"terms": "http://www.acme.example/tos"}


def test_a_dead_link_to_the_terms_is_reported(acme):
    acme.serve("/", footer({"Terms": "/t", "Privacy": "/p", "Cookies": "/c"}))
    acme.serve("/p", policy("Privacy Policy"))
    assert found() == {"terms": "not_a_policy", "privacy": f"{ACME}/p"}


def test_no_http_after_a_bad_certificate(acme, start_tls_site, network):
    network.add("acme.example", start_tls_site("globex.example"))
    assert "certificate" in failure().message
    assert acme.requests == []


@pytest.mark.parametrize(
    "home",
    [
        '<footer>Protected by reCAPTCHA: the <a href="//globex.example/p">Privacy Policy</a> and',
        '<footer><p>Payments by Globex (<span><a href="//globex.example/p">Privacy</a></span>)',
        '<footer><p>Protected by reCAPTCHA. <a href="/out">Privacy Policy</a>',
        footer({"Globex Privacy Policy": "//globex.example/p"}),
        footer({"Cookies": "//stripe.example/p"}),
        '<footer><div class=grecaptcha-badge><a href="//globex.example/p">Privacy</a></div>',
        '<footer><p><a href="//globex.example/p">Privacy Policy</a> of our captcha.',
        '<footer><p>Protected by reCAPTCHA</p><p><a href="//google.example/p">Privacy</a>',
        '<footer><div>The Google <a href="//google.example/p">Privacy Policy</a> and more apply.',
        '<a href="//notacme.example/p">Privacy Policy</a>',
        '<a href="/blog/privacy-policy">Privacy Policy</a>',
        '<a href="/a">Why we changed our privacy policy</a>',
        footer({"Glossary of terms": "/terms"}),
    ],
)
def test_what_is_not_the_sites_policy(acme, other, home):
    acme.serve("/", home)
    acme.redirect("/out", "//globex.example/p")
    acme.serve("/terms", policy("Glossary of terms"))
    for path in ("/a", "/blog/privacy-policy"):
        acme.serve(path, policy("Privacy Policy"))
    assert failure().status == "not_a_policy"


@pytest.mark.parametrize("target", ["//stripe.example/acme", "//sedo.example/"])
def test_a_domain_that_leads_to_a_profile_or_is_for_sale(acme, other, target):
    acme.redirect("/", target)
    assert "another company" in failure().message


@pytest.mark.parametrize("old", ["twitter.example", "chirp.example"])
def test_the_home_pages_redirect_is_followed(site, start_site, network, old):
    network.add(old, site).redirect("/", "//x.example/home")
    new = network.add("x.example", start_site())
    new.serve("/home", '<a href="/en/tos">Terms of Service</a>')
    new.serve("/en/tos", policy("Terms of Service"))
    assert found(old) == {"terms": "http://x.example/en/tos"}


@pytest.mark.parametrize(
    ("domain", "host"), [("youtube.com", "policies.google.com"), ("acme.de", "acme.co.uk")]
)
def test_a_companys_other_domain_needs_no_footer(site, other, network, domain, host):
    network.add(domain, site).serve("/", f'<a href="//{host}/p">Privacy Policy</a>')
    network.add(host, other)
    assert found(domain) == {"privacy": f"http://{host}/p"}


def test_a_subdomain_owns_its_parents_pages(acme, start_site, network):
    app = network.add("app.acme.example", start_site())
    app.serve("/", f'<a href="{ACME}/terms">Terms of Service</a>')
    acme.serve("/terms", policy("Terms of Service"))
    assert found("app.acme.example") == {"terms": f"{ACME}/terms"}


@pytest.mark.parametrize(
    ("host", "another", "owns"),
    [
        ("app.acme.co.uk", "legal.acme.co.uk", True),
        ("app.acme.example.", "acme.example", True),
        ("shop.bücher.公司.cn", "xn--bcher-kva.xn--55qx5d.cn", True),
        ("acme.co.uk", "globex.co.uk", False),
        ("acme.github.io", "globex.github.io", False),
        ("acme.github.io", "github.io", False),
        ("192.0.2.1", "198.51.2.1", False),
    ],
)
def test_ownership_follows_the_public_suffix_list_offline(network, host, another, owns):
    assert Ownership([URL(f"http://{host}/")]).owns(URL(f"http://{another}/")) == owns
    assert network.connections == []


def test_a_subdomain_is_the_sites_own(acme, other):
    acme.serve("/", '<a href="//legal.acme.example/p">Privacy Policy</a>')
    assert found() == {"privacy": "http://legal.acme.example/p"}


@pytest.mark.parametrize("host", ["globex.example", "policies.google.example"])
def test_an_off_site_policy_only_when_the_site_has_none(acme, other, host):
    acme.serve("/", footer({"Privacy": f"//{host}/p"}))
    assert found() == {"privacy": f"http://{host}/p"}
    acme.serve("/privacy", policy("Our Privacy Policy"))
    assert found() == {"privacy": f"{ACME}/privacy"}


def test_one_text_is_taken_once(acme):
    acme.serve("/", footer({"Terms": "/a#t", "Privacy": "/a#p", "Cookies": "/b"}))
    for path in ("/a", "/b"):
        acme.serve(path, policy("Terms and Privacy"))
    assert found() == {"terms": f"{ACME}/a"}


@pytest.mark.parametrize(
    ("body", "code", "status"),
    [
        ("", 403, "blocked"),
        ("", 500, "unreachable"),
        ("<script></script>", 200, "needs_javascript"),
        ("Wir verkaufen Daten.", 200, "unsupported_language"),
    ],
)
def test_a_linked_policy_that_fails_is_reported_unless_another_works(acme, body, code, status):
    acme.serve("/", footer({"Privacy": "/p"}))
    acme.serve("/p", body, code)
    assert found() == {"privacy": status}
    acme.serve("/privacy", policy("Privacy Policy"))
    assert found() == {"privacy": f"{ACME}/privacy"}


def test_robots_txt_binds_discovery_and_its_redirects(acme, other):
    acme.serve("/robots.txt", "User-agent: smallprint\nDisallow: /t")
    other.serve("/robots.txt", "User-agent: *\nDisallow: /")
    acme.serve("/", footer({"Terms": "/t", "Privacy": "/p"}))
    acme.redirect("/p", "//legal.acme.example/p")
    assert found() == {"terms": "blocked", "privacy": "blocked"}
    assert "/t" not in acme.paths
    assert other.paths == ["/robots.txt"]


def test_rules_for_a_robot_named_all_do_not_bind_smallprint(acme):
    # "all" is in "Smallprint", which a parser that matches substrings takes for our name.
    acme.serve("/robots.txt", "User-agent: all\nDisallow: /")
    acme.serve("/", footer({"Terms": "/t"}))
    acme.serve("/t", policy("Terms of Service"))
    assert found() == {"terms": f"{ACME}/t"}


@pytest.mark.parametrize(("code", "status"), [(500, "unreachable"), (429, "blocked")])
def test_a_failing_robots_txt_forbids_everything(acme, code, status):
    acme.serve("/robots.txt", "", code)
    assert (failure().status, acme.paths) == (status, ["/robots.txt"])


def test_crawl_delay_is_capped(acme, monkeypatch):
    waits = []
    monkeypatch.setattr(crawler, "time", SimpleNamespace(sleep=waits.append))
    acme.serve("/robots.txt", "User-agent: *\nCrawl-delay: 3600")
    failure()
    assert len(waits) == len(acme.requests) - 2
    assert all(0 < wait <= crawler.MAX_CRAWL_DELAY for wait in waits)


def test_asking_stops_at_a_429(acme):
    acme.serve("/", footer({"Terms": "/t", "Privacy": "/p"}))
    acme.serve("/t", "", 429)
    assert found() == {"terms": "blocked", "privacy": "blocked"}
    assert acme.paths == ["/robots.txt", "/", "/t"]


def test_requests_are_capped(acme):
    acme.serve("/robots.txt")
    acme.fallback = lambda request: request.reply("", 302, {"Location": request.path + "x"})
    assert failure().status == "unreachable"
    assert len(acme.requests) <= crawler.MAX_REQUESTS


@pytest.mark.parametrize(
    ("body", "code", "status"),
    [
        ("", 403, "blocked"),
        ("<script></script>", 200, "needs_javascript"),
        ("", 404, "not_a_policy"),
    ],
)
def test_finding_nothing_says_why(acme, body, code, status):
    acme.serve("/", body, code)
    assert failure().status == status
