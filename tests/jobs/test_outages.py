"""The servers here are real, and are restarted in the middle of a run."""

import os
from contextlib import closing

import psycopg
import pytest
import trustme
from django.db import OperationalError, connection
from kombu.exceptions import OperationalError as BrokerError
from sample_corpus import document
from servers import wait_until

from smallprint.errors import BackendError
from smallprint.jobs import outages, queue
from smallprint.store.locks import Lock
from smallprint.store.models import Examination, Point, Record

DOCUMENTS = 6


@pytest.fixture
def is_saving(new_store, load):
    """A function that says whether a run has come to save, which it cannot until a restart."""
    new_store("postgresql")
    load(documents=[document(id) for id in range(1, DOCUMENTS + 1)])
    with closing(psycopg.connect(os.environ["SMALLPRINT_DATABASE_URL"], autocommit=True)) as other:
        other.execute("SELECT pg_advisory_lock(%s)", [Lock.WRITE.value])
        yield lambda: other.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()


def assert_all_is_done_once(run):
    assert run.wait() == 0, run.stderr
    assert f"{DOCUMENTS} ok" in run.stderr
    assert (Examination.objects.count(), Record.objects.count()) == (DOCUMENTS, DOCUMENTS * 234)
    assert Point.objects.filter(case=117).count() == DOCUMENTS


def test_a_run_outlasts_a_restart_of_postgresql(is_saving, postgres_server, background):
    run = background("run")
    wait_until(is_saving)
    with postgres_server.stopped():
        wait_until(lambda: "Lost PostgreSQL" in run.stderr, 20)
    assert_all_is_done_once(run)


def test_a_distributed_run_outlasts_restarts_and_ignores_celerys_variables(
    is_saving, postgres_server, redis_server, background, monkeypatch
):
    monkeypatch.setenv("SMALLPRINT_BROKER_URL", redis_server.url)
    monkeypatch.setenv("CELERY_LOADER", "another_program.Loader")
    for number, name in enumerate(("URL", "READ_URL", "WRITE_URL"), 1):
        monkeypatch.setenv(f"CELERY_BROKER_{name}", f"{redis_server.url[:-1]}{number}")
    worker, run = background("worker", "--jobs", 1), background("run", "--distributed")
    wait_until(is_saving, 20)
    redis_server.stop()
    wait_until(lambda: "Lost Redis" in run.stderr, 20)
    redis_server.start()
    with postgres_server.stopped():
        wait_until(lambda: "Lost PostgreSQL" in worker.stderr, 20)
    assert_all_is_done_once(run)


def test_only_an_outage_is_waited_for_and_not_for_ever(new_store, monkeypatch, caplog):
    def query(sql):
        return lambda: connection.cursor().execute(sql)

    new_store("postgresql")
    monkeypatch.setattr(outages, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(OperationalError, match="statement timeout"):
        outages.outlasting(query("SET statement_timeout = 1; SELECT pg_sleep(1)"))
    assert "Lost" not in caplog.text
    with pytest.raises(OperationalError, match="terminating connection"):
        outages.outlasting(query("SELECT pg_terminate_backend(pg_backend_pid())"))
    assert caplog.text.count("Lost PostgreSQL") == 1


def test_both_clients_verify_the_certificate_of_redis(redis_server, monkeypatch, tmp_path):
    def serve(authority, name):
        pem = tmp_path / "redis.pem"
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
        redis_server.stop()
        redis_server.start(
            *("--port", 0, "--tls-port", redis_server.port, "--tls-auth-clients", "no"),
            *("--tls-cert-file", pem, "--tls-key-file", pem),
        )

    (trusted := trustme.CA()).cert_pem.write_to_path(authorities := tmp_path / "authorities.pem")
    url, apps = redis_server.url.replace("redis:", "rediss:"), []
    serve(trusted, "127.0.0.1")
    monkeypatch.setenv("SMALLPRINT_BROKER_URL", f"{url}?ssl_ca_certs={authorities}")
    apps.append(queue.connect()[0])
    monkeypatch.setenv("SSL_CERT_FILE", str(authorities))
    monkeypatch.setenv("SMALLPRINT_BROKER_URL", url)
    apps.append(queue.connect()[0])
    for app in apps:
        with app.connection_for_write() as celerys:
            assert celerys.channel().client.ping()

    for impostor in ((trustme.CA(), "127.0.0.1"), (trusted, "elsewhere.example")):
        serve(*impostor)
        with pytest.raises(BackendError, match="certificate verify failed"):
            queue.connect()
        for app in apps:
            with pytest.raises(BrokerError, match="certificate verify failed"):
                app.connection_for_write().ensure_connection(max_retries=0)
