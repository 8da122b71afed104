import email
import email.policy
import gzip
import json
import logging
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.base import NotifyBase
from apprise.plugins.slack import NotifySlack
from django.db import connection
from sample_corpus import TERMS, document
from watched import BLOCKER, DATED, WORSE, Vendors, run

from smallprint.errors import SmallprintError
from smallprint.jobs import refreshing
from smallprint.jobs.alerts.channel import Channel
from smallprint.jobs.alerts.destinations import Destination
from smallprint.jobs.alerts.messages import Message
from smallprint.jobs.alerts.sending import Subscriber

SECRET = "hunter2"
HOSTILE = "Ask @channel, <!here> or <img src=x>\r\nBcc: =?utf-8?q?x?= now"


class Hook:
    def __init__(self, site, name):
        self._site, self._path = site, f"/{name}/{SECRET}"
        self.url = f"json://me:{SECRET}@{site.host}{self._path}"
        self.answer(200)

    def answer(self, status):
        self._site.serve(self._path, SECRET, status)

    def take(self):
        """Return the alerts that have arrived since the last call."""
        own = [request for request in self._site.requests if request.path == self._path]
        self._site.requests[:] = [each for each in self._site.requests if each not in own]
        return [json.loads(request.body) for request in own]


@pytest.fixture(autouse=True)
def unthrottled(monkeypatch):
    monkeypatch.setattr(NotifyBase, "throttle", lambda *_, **__: None)


@pytest.fixture
def vendors(sqlite_store, tmp_path):
    return Vendors(tmp_path)


@pytest.fixture
def hook(site):
    return Hook(site, "hook")


@pytest.fixture
def mailbox():
    async def keep(server, session, envelope):
        received.append(envelope)
        return "250 OK"

    received = []
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(SimpleNamespace(handle_DATA=keep), "127.0.0.1", port, server_hostname="mx")
    server.start()
    url = f"mailto://127.0.0.1:{port}?from=watch@mail.example&to=legal@mail.example"
    yield SimpleNamespace(url=url, received=received)
    server.stop()


def channel(url):
    return Channel(Destination(url=url, origin="a test"))


def test_an_alert_leads_with_the_most_important_edit_and_links(vendors, hook, monkeypatch):
    monkeypatch.setenv("SMALLPRINT_ALERT_URL", hook.url)
    monkeypatch.setenv("SMALLPRINT_PUBLIC_URL", "https://watch.example/")
    vendors.add()
    vendors.publish(f"Parcels that nobody collects are burnt on the next day.\n\n{WORSE}")
    status, result = vendors.refresh()
    (alert,) = hook.take()
    assert (status, result["alerts"]) == (0, {"sent": 1, "unsent": 0})
    assert alert["title"].startswith("Acme: Gained: ")
    assert alert["message"].index(BLOCKER) < alert["message"].index("Parcels")
    assert alert["message"].endswith(f"https://watch.example/changes/{result['changes'][0]['id']}/")
    vendors.refresh()
    assert hook.take() == []
    vendors.publish(TERMS)
    vendors.refresh()
    assert [each["title"].startswith("Acme: Lost: ") for each in hook.take()] == [True]


def test_only_the_destination_that_failed_is_tried_again(vendors, hook, site, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    other = Hook(site, "other")
    both = "refresh", "--alert", hook.url, "--alert", other.url
    vendors.add()
    vendors.publish(WORSE)
    hook.answer(500)
    failed = run(*both)
    assert (failed.exit_code, len(hook.take()), len(other.take())) == (1, 1, 1)
    assert "address No. 1 was not sent. The server answered with status 500." in failed.stderr
    hook.answer(200)
    assert (run(*both).exit_code, len(hook.take()), len(other.take())) == (0, 1, 0)
    assert (run(*both).exit_code, site.requests) == (0, [])
    run("backup", backup := tmp_path / "backup.gz")
    assert SECRET not in failed.output + caplog.text + gzip.decompress(backup.read_bytes()).decode()


def test_a_server_that_is_down_is_not_tried_for_every_alert(vendors, hook):
    for name in "ABCD":
        vendors.add(name=name)
        vendors.publish(WORSE, name)
    hook.answer(503)
    assert vendors.refresh("--alert", hook.url)[1]["alerts"] == {"sent": 0, "unsent": 4}
    assert len(hook.take()) == 3


def test_earlier_and_imported_changes_are_not_sent(vendors, hook, load):
    vendors.add()
    vendors.publish(WORSE)
    vendors.refresh()
    vendors.refresh("--alert", hook.url)
    for text in (TERMS, WORSE):
        load(documents=[document(1, text, url=None)])
    vendors.refresh("--alert", hook.url)
    assert hook.take() == []


def test_each_destination_has_its_own_filters(vendors, site, tmp_path):
    filters = ["", 'services = ["birch", "Brich"]', 'importance = "reversal"', 'importance="minor"']
    hooks = [Hook(site, number) for number in range(len(filters))]
    (file := tmp_path / "alerts.toml").write_text(
        "".join(f'[[alert]]\nurl = "{h.url}"\n{f}\n' for h, f in zip(hooks, filters, strict=True))
    )
    for name in ("Acme", "Birch"):
        vendors.add(name=name)
        vendors.publish(WORSE, name)
    vendors.add(DATED, "Cedar")
    vendors.publish(DATED.replace("3 May", "9 June"), "Cedar")
    assert 'No service is named "Brich"' in run("refresh", "--alert-file", file).stderr
    told = [sorted(alert["title"][0] for alert in hook.take()) for hook in hooks]
    assert told == [["A", "B"], ["B"], [], ["A", "B", "C"]]


def test_a_lasting_failure_is_told_once_until_it_has_recovered(vendors, hook):
    vendors.add()
    told = []
    for text in ("", "", TERMS, "", "", "", "", TERMS, "", "", ""):
        vendors.publish(text)
        vendors.refresh("--alert", hook.url)
        told.append(hook.take())
    assert [number for number, alerts in enumerate(told) if alerts] == [5, 10]
    assert told[5][0]["title"] == "Acme: 1 document cannot be read"
    assert "has failed 3 refreshes in a row" in told[5][0]["message"]


def test_two_refreshes_at_once_tell_of_a_change_once(store, tmp_path, hook, site):
    def report(_):
        subscriber = Subscriber(channel(hook.url), "")
        together.wait()
        with refreshing.reporting([]) as changes:
            subscriber.send_owed()
        connection.close()
        return len(changes)

    vendors, together = Vendors(tmp_path), threading.Barrier(2, timeout=30)
    vendors.add()
    vendors.add(WORSE)
    site.routes[f"/hook/{SECRET}"] = lambda request: (time.sleep(0.1), request.reply())
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(report, range(2))) == [0, 1]
    assert len(hook.take()) == 1


@pytest.mark.parametrize("options", ["", "&format=html"])
def test_text_stays_text_in_an_email(mailbox, options):
    assert channel(mailbox.url + options).send(Message(HOSTILE, [HOSTILE]))
    (envelope,) = mailbox.received
    mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
    assert (envelope.rcpt_tos, mail["Bcc"]) == (["legal@mail.example"], None)
    assert mail["Subject"].replace("\u200b", "") == " ".join(HOSTILE.split())
    assert "<img" not in mail.get_body().get_content()


def test_nobody_is_mentioned_in_slack(site, monkeypatch):
    monkeypatch.setattr(NotifySlack, "webhook_url", site.url("/slack"))
    site.serve("/slack/T1/B2/c3", "ok")
    assert channel("slack://T1/B2/c3").send(Message(HOSTILE, [HOSTILE]))
    (sent,) = json.loads(site.requests[0].body)["attachments"]
    for words in (sent["title"], sent["text"]):
        assert ("Ask" in words, "<" in words, "@channel" in words) == (True, False, False)


def test_a_long_message_is_cut_and_keeps_its_link():
    body = Message("", ["First.", "word " * 500], "https://watch.example/").body(200)
    assert (len(body) <= 200, body[:6]) == (True, "First.")
    assert body.endswith("…\n\nhttps://watch.example/")


def test_a_test_alert_reads_no_document(vendors, hook):
    vendors.add()
    vendors.publish(WORSE)
    assert run("refresh", "--test-alert", "--alert", hook.url).exit_code == 0
    assert [alert["title"] for alert in hook.take()] == ["Smallprint: a test alert"]
    hook.answer(401)
    assert run("refresh", "--test-alert", "--alert", hook.url).exit_code == 1
    assert run("refresh", "--test-alert").exit_code == 2
    assert vendors.refresh()[1]["documents"][0]["outcome"] == "changed"


@pytest.mark.parametrize("option", ["--alert", "--alert-file"])
def test_a_bad_address_is_refused_without_being_quoted(option, caplog):
    result = run("refresh", option, f"pigeon://me:{SECRET}@127.0.0.1/")
    assert (result.exit_code, SECRET in result.output + caplog.text) == (2, False)


def test_the_missing_extra_is_named(monkeypatch, hook):
    monkeypatch.setattr("smallprint.cli.options.find_spec", lambda name: None)
    with pytest.raises(SmallprintError, match=r"needs the extra \[alerts\]"):
        run("refresh", "--alert", hook.url)
