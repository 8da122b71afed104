"""What runs in a command's process. Each is forked from one that has imported this module."""

import gc
import os
import sys
import threading
from importlib import import_module
from pathlib import Path

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from smallprint.analysis.engine import Engine
from smallprint.cli import main
from smallprint.jobs import queue
from smallprint.model import folder
from smallprint.text.language import detect_language

# Nothing here sets Django up, so a command that imports the tables too early still fails.
SLOW_IMPORTS = """
    smallprint.model.encoder smallprint.fetching.sources smallprint.render.terminal
    smallprint.render.html smallprint.scanning.run smallprint.store.opening
    django.db.migrations.autodetector django.db.backends.sqlite3.base django.contrib.auth.checks
    django.core.wsgi django.template.defaulttags psycopg pydantic.main redis celery.app.base
    celery.worker kombu.transport.redis waitress limits pytest smallprint.corpus.reading
    smallprint.text.formats.web_page
"""
for name in SLOW_IMPORTS.split():
    import_module(name)
detect_language("This loads the model of languages, which takes longer than most commands do.")

# The tests import this module too, so they and the commands hash passwords alike.
PBKDF2PasswordHasher.iterations = 1
# A dead worker is noticed after one and a half times this.
queue.HOLD_SECONDS = 2
# Otherwise each child copies all of these modules as it collects garbage.
gc.freeze()


def run(arguments, environment, streams, default_model, stall_at):
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(os.open(Path(streams, name), os.O_RDWR), number)
    sys.stdin = os.fdopen(0, encoding="utf-8")
    sys.argv = ["smallprint", *arguments]
    folder.PACKAGED_MODEL = default_model
    if stall_at:
        _stall(stall_at)
    main()


def _stall(words):
    report = Engine.report

    def stalling(engine, documents, **options):
        if words in documents[0].text:
            threading.Event().wait()
        return report(engine, documents, **options)

    Engine.report = stalling
