import pytest
from django.contrib.auth.models import User
from django.test import Client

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
