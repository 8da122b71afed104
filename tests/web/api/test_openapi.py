import os
import re
import shutil
import threading

import pytest
import schemathesis
from django.contrib.auth.models import User
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.test import override_settings
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import positive_data_acceptance

from smallprint.web import checking, throttling
from smallprint.web.middleware import POLICY
from smallprint.web.models import issue_token

OPERATIONS = 10


@pytest.fixture
def app(sqlite_store, fill):
    fill()
    with override_settings(ALLOWED_HOSTS=["localhost", "127.0.0.1"]):
        yield get_wsgi_application()


@pytest.fixture
def engine():
    """Built before `network` cuts the way to the hub."""
    return checking.engine()


@pytest.mark.parametrize("with_token", [False, True])
def test_generated_requests_get_documented_answers(engine, app, network, with_token):
    token = issue_token(User.objects.create(username="first"))
    headers = {"Authorization": f"Bearer {token}"} if with_token else {}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == OPERATIONS

    def fuzz(operation):
        # A blank text fits the schema, and is refused.
        excluded = [positive_data_acceptance] if "analyze" in operation.path else []

        @settings(max_examples=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode]))
        def send(case):
            throttling.storage.reset()
            case.call_and_validate(headers=headers, excluded_checks=excluded)

        send()

    for operation in operations:
        fuzz(operation)
    assert network.connections == []


def test_every_route_field_and_parameter_is_described(sqlite_store, visitor):
    described = []

    def visit(node, where):
        if isinstance(node, dict):
            if "operationId" in node or "in" in node:
                described.append((f"{where}/{node.get('name', '')}", node))
            described.extend((f"{where}/{k}", v) for k, v in node.get("properties", {}).items())
            for key, child in node.items():
                visit(child, f"{where}/{key}")
        elif isinstance(node, list):
            for child in node:
                visit(child, where)

    visit(visitor.get("/api/v1/openapi.json").json(), "")
    assert len(described) > 100
    sentence = re.compile(r"\S+ \S+ .+\.\Z", re.DOTALL)
    assert [at for at, node in described if not sentence.match(node.get("description", ""))] == []


def test_every_example_is_accepted(sqlite_store, fill, curator):
    fill()
    client, answers = curator(), []
    for path, operations in client.get("/api/v1/openapi.json").json()["paths"].items():
        content = operations.get("post", {}).get("requestBody", {}).get("content", {})
        if body := content.get("application/json"):
            for id, example in zip((2, 5), body["examples"].values(), strict=False):
                answer = client.post(path.format(id=id), example["value"], "application/json")
                answers.append(answer.json().get("documents", [answer.json()])[0]["status"])
    assert answers == ["ok", "approved", "declined"]


@pytest.fixture
def origin(app):
    with ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server:
        server.set_app(app)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_docs_work_under_the_strict_policy_with_nothing_from_outside(origin):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    complaints, token = [], issue_token(User.objects.create(username="first"))
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.route(
            lambda url: not url.startswith(f"{origin}/"),
            lambda route: (complaints.append(route.request.url), route.abort()),
        )
        # Chromium reports a violation of the policy as an error on the console.
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", complaints.append)
        assert page.goto(f"{origin}/api/v1/docs").headers["content-security-policy"] == POLICY
        page.locator('[data-path="/api/v1/services"]').click()
        assert page.locator(".opblock").count() == OPERATIONS
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        assert "s1.example" in page.locator(".live-responses-table").inner_text()

        page.get_by_role("button", name="Authorize", exact=True).click()
        page.locator(".modal-ux input").fill(token)
        page.keyboard.press("Enter")
        page.locator(".modal-ux .btn-done").click()
        decide = page.locator(".opblock-post", has_text="/decision")
        decide.locator("[data-path]").click()
        decide.get_by_role("button", name="Try it out").click()
        decide.get_by_placeholder("id").fill("2")
        decide.get_by_role("button", name="Execute").click()
        assert '"status": "approved"' in decide.locator(".live-responses-table").inner_text()
    assert complaints == []
