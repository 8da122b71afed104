"""Services whose terms are files, with `refresh` run in this process."""

import json
import logging

from sample_corpus import TERMS
from typer.testing import CliRunner

from smallprint.cli import app

BLOCKER = "You waive all moral rights in your content."
WORSE = f"{TERMS}\n\n{BLOCKER}"
DATED = f"{TERMS}\n\nThis page was published on 3 May 2024."


def run(*arguments):
    log = logging.getLogger("smallprint")
    handlers, level = log.handlers, log.level
    try:
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    finally:
        log.handlers = handlers
        log.setLevel(level)


class Vendors:
    def __init__(self, folder):
        self.folder = folder

    def publish(self, text, name="Acme", document="terms"):
        (path := self.folder / f"{name}-{document}.txt").write_text(text, "utf-8")
        return path

    def add(self, text=TERMS, name="Acme", document="terms"):
        result = run("add", name, self.publish(text, name, document))
        assert result.exit_code == 0, result.stderr

    def refresh(self, *arguments):
        """Return the exit status and the JSON."""
        result = run("refresh", "--format", "json", *arguments)
        return result.exit_code, json.loads(result.stdout)
