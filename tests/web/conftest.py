import pytest
from django.contrib.auth.models import User
from django.test import Client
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


@pytest.fixture(scope="module")
def browser():
    # Playwright runs an event loop in this thread, in which Django would refuse to query.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=program("chromium"))
