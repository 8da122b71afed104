from functools import partial

import pytest
from django.utils import timezone
from tosdr.phoenix import KEY, SOLD, USER, Phoenix
from typer.testing import CliRunner

from smallprint.cli.tosdr import app
from smallprint.store.models import Document, Point
from smallprint.store.writing import local_ids
from smallprint.tosdr import connection, pushing


@pytest.fixture
def phoenix(site, monkeypatch):
    backend = Phoenix(site)
    monkeypatch.setenv("PHOENIX_API_URL", backend.url)
    monkeypatch.setenv("PHOENIX_API_KEY", KEY)
    monkeypatch.setenv("PHOENIX_USER_ID", str(USER))
    monkeypatch.setattr(connection, "FIRST_BACK_OFF", 0)
    monkeypatch.setattr(pushing, "SECONDS_AFTER_ERROR", 0)
    monkeypatch.setattr(pushing, "SECONDS_AFTER_SILENCE", 0)
    return backend


@pytest.fixture
def tosdr(phoenix):
    """Run a command in this process, where waits are cut short. Errors are raised."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture
def start(phoenix, background):
    """Start a command in a process of its own."""
    return partial(background, "tosdr")


@pytest.fixture
def offer():
    """Queue a Point as `run` does."""

    def add(document_id, case_id=900, quote=SOLD, score=0.9, level="likely"):
        document, id = Document.objects.get(public_id=document_id), next(local_ids(Point))
        start = document.current.text.rindex(quote)
        span = {"start": start, "end": start + len(quote)}
        return Point.objects.create(
            **span,
            **{f"quote_{name}": offset for name, offset in span.items()},
            public_id=id,
            offer=str(id),
            service=document.service,
            document=document,
            case_id=case_id,
            status="pending",
            quote_text=quote,
            ml_score=score,
            level=level,
            docbot_version="m1",
            created_at=timezone.now(),
        )

    return add
