import threading

import pytest
from django.contrib.auth.models import User
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.test import Client, override_settings
from playwright.sync_api import sync_playwright
from servers import program

from smallprint.web import throttling


@pytest.fixture
def visitor(sqlite_store):
    throttling.storage.reset()
    return Client()


@pytest.fixture
def curator(visitor):
    client = Client()
    client.force_login(User.objects.create(username="curator"))
    return client


@pytest.fixture
def quick_passwords():
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        yield


@pytest.fixture
def address(visitor, quick_passwords):
    """That of a server in this process, which starts far sooner than `serve`."""
    with (
        override_settings(ALLOWED_HOSTS=["127.0.0.1", "testserver"]),
        ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server,
    ):
        server.set_app(get_wsgi_application())
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    # Playwright runs an event loop in this thread, in which Django would refuse to query.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=program("chromium"))
