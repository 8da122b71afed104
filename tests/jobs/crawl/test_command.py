import csv
import json

import pytest
from django.contrib.auth.models import User
from django.test import Client
from servers import wait_until

from smallprint.store.backup.restoring import restore
from smallprint.store.backup.saving import back_up
from smallprint.store.models import CrawledSite, Document, Domain, Point, PolicyAddress, Service


@pytest.fixture
def listed(tmp_path):
    def listed(*names):
        (path := tmp_path / "list.csv").write_text(
            "".join(f"{n},{s}\n" for n, s in enumerate(names, 1))
        )
        return path

    return listed


def test_a_killed_crawl_resumes_and_leaves_its_services_ready_to_run(
    sqlite_store, web, listed, background, smallprint, tmp_path
):
    for name in ("gated", "acme", "beyond"):
        web.site(f"{name}.example")
    path = listed("gated.example", "acme.example", "none.example", "beyond.example", "???")
    arguments = ("crawl", path, "--no-public-only", "--limit", 3)
    web.gate.clear()
    doomed = background(*arguments)
    wait_until(Service.objects.exists)
    doomed.kill()
    doomed.wait()
    web.gate.set()
    result = smallprint(*arguments, "--format", "json", "--csv", tmp_path / "out.csv")
    assert result.returncode == 0
    assert json.loads(result.stdout)["outcomes"] == {"added": 2, "no_policy": 1}
    assert "The first is line 5" in result.stderr
    assert web.asked.count("acme.example/") == 1
    assert Document.objects.count() == 4
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["outcome"] for row in rows] == ["added", "added", "no_policy"]
    assert "4 ok" in smallprint("run").stderr
    assert Point.objects.exists()


def test_workers_share_each_host_and_finish_when_one_is_killed(
    sqlite_store, web, listed, redis_url, background, monkeypatch
):
    monkeypatch.setenv("SMALLPRINT_BROKER_URL", redis_url)
    web.latency = 0.02
    web.gate.clear()
    for name in (names := ["gated", "a", "b", "c", "d"]):
        web.site(f"{name}.example", privacy=f"host.example/{name}")
    doomed = background("worker")
    path = listed(*(f"{name}.example" for name in names))
    crawl = background("crawl", path, "--no-public-only", "--distributed")
    wait_until(lambda: "host.example/robots.txt" in web.asked)
    background("worker")
    doomed.kill()
    web.gate.set()
    assert crawl.wait() == 0
    assert crawl.stdout.split() == ["5", "added"]
    assert Document.objects.count() == 10
    assert min(web.pauses("host.example")) > 0


def test_outcomes_are_on_the_dashboard_and_in_a_backup(new_store, web, crawl, tmp_path):
    def rows():
        return [list(table.objects.values()) for table in (CrawledSite, Domain, PolicyAddress)]

    new_store()
    web.site("acme.example")
    web.page("walled.example/", status=403)
    crawl("acme.example", "walled.example")
    before = rows()
    back_up(tmp_path / "backup")
    new_store()
    restore(tmp_path / "backup")
    assert rows() == before
    assert all(before)
    (client := Client()).force_login(User.objects.create(username="curator"))
    page = client.get("/review/dashboard/").content.decode()
    assert "Blocked" in page
    assert "answered 403" in page
