"""Three ways to run a command. Most tests use `smallprint`, which forks and so starts quickly."""

import multiprocessing.forkserver
import os
import subprocess
import sys
from pathlib import Path

import forked
import pytest
from typer.testing import CliRunner

from smallprint.cli import app
from smallprint.model import folder

SECONDS = 240


def _environment(changes):
    return os.environ | {name: str(value) for name, value in changes.items()}


def _checked(result):
    assert "Traceback" not in result.stderr
    assert "Unexpected error" not in result.stderr
    return result


class Process:
    def __init__(self, streams, arguments, stdin, environment, stall_at):
        self._streams = streams
        for name, content in (("stdin", stdin), ("stdout", ""), ("stderr", "")):
            (streams / name).write_bytes(content.encode())
        job = (list(map(str, arguments)), environment, streams, folder.PACKAGED_MODEL, stall_at)
        self._process = multiprocessing.get_context("forkserver").Process(
            target=forked.run, args=job
        )
        self._process.start()
        self.kill = self._process.kill

    def wait(self):
        self._process.join(SECONDS)
        assert self.returncode is not None, "it never ended"
        return self.returncode

    @property
    def returncode(self):
        return self._process.exitcode

    @property
    def stdout(self):
        return (self._streams / "stdout").read_text("utf-8")

    @property
    def stderr(self):
        return (self._streams / "stderr").read_text("utf-8")


@pytest.fixture(scope="session")
def start_command(tmp_path_factory):
    multiprocessing.set_forkserver_preload(["forked"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
        multiprocessing.forkserver.ensure_running()

    def start(*arguments, stdin="", stall_at=None, **environment):
        streams = tmp_path_factory.mktemp("streams")
        return Process(streams, arguments, stdin, _environment(environment), stall_at)

    return start


@pytest.fixture(scope="session")
def smallprint(start_command):
    """Run a command to its end, in a process of its own."""

    def run(*arguments, **options):
        process = start_command(*arguments, **options)
        try:
            process.wait()
        finally:
            process.kill()
        return _checked(process)

    return run


@pytest.fixture
def background(start_command):
    """Start a command and leave it running, until the test ends at the latest.

    With `stall_at`, it hangs at a document with those words, so that it can be killed in mid-work.
    """
    processes = []

    def start(*arguments, stall_at=None):
        processes.append(start_command(*arguments, stall_at=stall_at))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def fresh_python():
    """Run a command in a new interpreter, for tests of what happens as it starts."""

    def run(*arguments, under=(), **environment):
        result = subprocess.run(
            [*under, sys.executable, "-m", "smallprint", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS,
            env=_environment(environment),
        )
        return _checked(result)

    return run


@pytest.fixture(scope="session")
def command():
    """Run a command in this process, because another takes seconds to import PyTorch."""

    def run(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("smallprint.cli.show_log", lambda: None)
            # At low priority, every later test would wait for the other worker.
            patch.setattr("smallprint.cli.retrain.give_way", lambda: None)
            result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run
