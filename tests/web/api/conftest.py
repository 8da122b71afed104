import pytest
from django.contrib.auth.models import User
from django.test import Client
from sample_corpus import SECOND_WAIVER, document, point, service

from smallprint.web import throttling
from smallprint.web.models import issue_token


@pytest.fixture(autouse=True)
def _fresh_limits():
    throttling.storage.reset()
    yield
    throttling.storage.reset()


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def curator():
    """A function that adds a curator and returns a client with their token."""

    def add(name="first"):
        token = issue_token(User.objects.create(username=name))
        return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    return add


@pytest.fixture
def fill(load):
    """Service 1 is reviewed, 2 is not, and 3 is deleted, as is Document 4."""
    return lambda: load(
        services=[
            service(1, url="s1.example, s1.test", is_comprehensively_reviewed=True),
            service(2, rating="A"),
            service(3, status="deleted"),
        ],
        documents=[
            document(1, url="https://s1.example/terms"),
            document(2, service_id=2),
            document(3, service_id=3),
            document(4, status="deleted"),
        ],
        points=[
            point(1),
            point(2, "pending", SECOND_WAIVER, ml_score=0.6),
            point(3, "declined"),
            point(4, service_id=2, document_id=2),
            point(5, "pending", service_id=2, document_id=2, ml_score=0.9),
            point(6, service_id=3, document_id=3),
            point(7, "pending", document_id=4),
            point(8, "deleted"),
            point(9, "pending", service_id=2, document_id=2),
        ],
    )
