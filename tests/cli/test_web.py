import json
from datetime import UTC, datetime

import pytest
from forms import paragraphs, web_page
from servers import program


@pytest.fixture
def shop(site, driftwood, quietpost):
    site.serve("/", "<footer><a href=/tos>Terms</a> <a href=/data>Privacy Policy</a></footer>")
    site.redirect("/tos", "/legal/terms")
    site.serve("/legal/terms", web_page(paragraphs(driftwood.read_text("utf-8"))))
    site.serve("/data", quietpost.read_bytes(), headers={"Content-Type": "text/plain"})
    return site


def test_a_url_records_where_and_when(smallprint, shop):
    started = datetime.now(UTC).replace(microsecond=0)
    result = smallprint("analyze", shop.url("/tos"), "--format", "json")
    report = json.loads(result.stdout)
    (document,) = report["documents"]
    assert (document["source"], document["url"]) == (shop.url("/tos"), shop.url("/legal/terms"))
    assert datetime.fromisoformat(document["fetched_at"]) >= started
    assert 117 in [finding["case_id"] for finding in report["findings"]]


def test_a_domain_gives_one_report_and_says_what_it_took(smallprint, shop):
    result = smallprint("analyze", shop.host, "--format", "json")
    urls = [shop.url("/legal/terms"), shop.url("/data")]
    assert result.returncode == 0
    assert [document["url"] for document in json.loads(result.stdout)["documents"]] == urls
    assert all(url in result.stderr for url in urls)


def test_the_library_reads_urls_and_offers_the_guard(analyzer, shop):
    assert analyzer.analyze(shop.url("/data"), public_only=True).documents[0].status != "ok"
    assert not shop.requests
    assert analyzer.analyze(shop.url("/data")).documents[0].status == "ok"


def test_a_refused_page_has_no_findings_and_hides_its_password(smallprint, site):
    url = site.serve("/terms", "We sell your data.", 403).replace("://", "://me:hunter2@")
    result = smallprint("analyze", url, "--format", "json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["findings"]) == (1, [])
    assert report["documents"][0]["status"] == "blocked"
    assert "hunter2" not in result.stdout + result.stderr


def test_the_guard_excludes_the_browser(smallprint, driftwood):
    assert smallprint("analyze", driftwood, "--render", "--public-only").returncode == 2


def test_a_table_of_addresses_fetches_again_only_what_failed(smallprint, shop, driftwood, tmp_path):
    table, out = tmp_path / "sites.csv", tmp_path / "out.jsonl"
    table.write_text(f"id,url\na,{shop.url('/data')}\nb,{shop.url('/new')}\nc,{shop.host}\n")
    smallprint("scan", table, "--out", out)
    shop.serve("/new", driftwood.read_bytes(), headers={"Content-Type": "text/markdown"})
    shop.requests.clear()
    assert smallprint("scan", table, "--out", out).returncode == 0
    assert shop.paths == ["/new"]
    reports = map(json.loads, out.read_text().splitlines())
    assert [(r["id"], len(r["documents"])) for r in reports] == [("a", 1), ("c", 2), ("b", 1)]


def test_a_page_that_needs_javascript_is_read_with_render(smallprint, site, driftwood):
    program("chromium")
    script = "fetch('/text').then(r => r.text()).then(t => root.innerText = t)"
    site.serve("/", f'<!doctype html><div id="root"></div><script>{script}</script>')
    site.serve("/text", driftwood.read_bytes())
    plain, rendered = (
        json.loads(smallprint("analyze", site.url("/"), "--format", "json", *flags).stdout)
        for flags in ((), ("--render",))
    )
    assert plain["documents"][0]["status"] == "needs_javascript"
    assert 117 in [finding["case_id"] for finding in rendered["findings"]]
