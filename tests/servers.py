"""Real PostgreSQL and Redis on the loopback interface, and stores on both kinds of database."""

import functools
import getpass
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import sample_corpus
from django.db import connections

from smallprint.store import opening

_names = (f"store{number}" for number in itertools.count())


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := shutil.which(name) or next(map(str, reversed(debian)), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class PostgresServer:
    def __init__(self, folder):
        self._folder, self._port = folder, free_port()
        self.url = f"postgresql://tester@127.0.0.1:{self._port}"
        # PostgreSQL will not run as root.
        self._user = "nobody" if getpass.getuser() == "root" else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self):
        place = f"-p {self._port} -h 127.0.0.1 -k {self._folder}"
        options = f"{place} -F -c autovacuum=off -c full_page_writes=off"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-m", mode)

    @contextmanager
    def stopped(self):
        self.stop("fast")
        try:
            yield
        finally:
            self.start()
            connections.close_all()

    def _run(self, name, *arguments):
        command = [program(name), *arguments, "-D", "data"]
        subprocess.run(
            command, check=True, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL
        )


class RedisServer:
    """It saves nothing, so a restart loses the queue."""

    def __init__(self, folder):
        self._folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self, *options):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self._process = subprocess.Popen(
            [*command, "--save", "", *map(str, options)],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
        )
        wait_until(lambda: is_listening(self.port))

    def stop(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture(scope="session")
def postgres_server():
    with tempfile.TemporaryDirectory() as folder:
        (server := PostgresServer(folder)).start()
        yield server
        server.stop()


@pytest.fixture(scope="session")
def postgres(postgres_server):
    """A function that makes a database, empty or like another, and returns its URL."""

    def create(like="template1"):
        with psycopg.connect(f"{postgres_server.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := next(_names))} TEMPLATE {like}")
        return f"{postgres_server.url}/{name}"

    return create


@pytest.fixture
def redis_server(tmp_path):
    (server := RedisServer(tmp_path)).start()
    yield server
    server.stop()


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


def _drop(url):
    """At once, because files that have reached the disk are much slower to delete."""
    server, _, name = url.rpartition("/")
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _connect(monkeypatch, home, url):
    monkeypatch.setenv("SMALLPRINT_HOME", str(home))
    monkeypatch.setenv("SMALLPRINT_DATABASE_URL", url)
    connections.close_all()
    connections.settings.update(connections.configure_settings({"default": opening.database()}))
    connections["default"] = connections.create_connection("default")


@pytest.fixture(scope="session")
def migrated(request, tmp_path_factory):
    """A function giving the home and URL of an empty store to copy, since migrating is slow."""

    @functools.cache
    def migrated(kind):
        home = tmp_path_factory.mktemp("template")
        url = request.getfixturevalue("postgres")() if kind == "postgresql" else ""
        with pytest.MonkeyPatch.context() as patch:
            _connect(patch, home, url)
            opening.open_store()
            connections.close_all()
        return home, url

    return migrated


@pytest.fixture
def new_store(request, migrated, monkeypatch, tmp_path_factory):
    """A function that points this process, and commands that it starts, at a new store.

    `prepare`, if given, gets the home folder and a database without tables to fill.
    """

    def switch(kind="sqlite", prepare=None):
        home, (template, url) = tmp_path_factory.mktemp("home"), migrated(kind)
        if url:
            like = "template1" if prepare else url.rpartition("/")[2]
            url = request.getfixturevalue("postgres")(like)
            request.addfinalizer(lambda: _drop(url))
        _connect(monkeypatch, home, url)
        if prepare:
            prepare(home)
            opening.open_store()
        else:
            shutil.copytree(template, home, dirs_exist_ok=True)
        return home

    yield switch
    connections.close_all()


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, new_store):
    """An empty store of each kind. The value is the kind."""
    new_store(request.param)
    return request.param


@pytest.fixture
def sqlite_store(new_store):
    return new_store()


@pytest.fixture
def load(tmp_path_factory):
    """Import the sample corpus, with the given tables in place of its own."""

    def load(**replacing):
        folder = tmp_path_factory.mktemp("corpus")
        return import_folder(sample_corpus.write(folder, sample_corpus.tables(**replacing)))

    from smallprint.store.transfer.folder import import_folder

    return load
