import os
import subprocess
import sys
from pathlib import Path

import django
import pytest
from huggingface_hub.constants import HF_HOME
from hypothesis import settings

from smallprint import Analyzer
from smallprint.analysis.engine import Engine
from smallprint.store.opening import COMMON_SETTINGS
from smallprint.web.settings import WEB_SETTINGS

pytest_plugins = ["loopback", "servers"]

ROOT = Path(__file__).parents[1]
SETTINGS = (
    *("SMALLPRINT_DATABASE_URL", "SMALLPRINT_BROKER_URL", "SMALLPRINT_PUBLIC_URL"),
    *("PHOENIX_API_URL", "PHOENIX_API_KEY", "PHOENIX_USER_ID"),
)

# So that tests can import the tables. The `store` fixtures give them a database.
django.conf.settings.configure(
    **COMMON_SETTINGS | WEB_SETTINGS, SECRET_KEY="for tests", ALLOWED_HOSTS=["testserver"]
)
django.setup()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=200, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """Keep out of the user's data and cache, but share the hub's downloads."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HOME", HF_HOME)
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SMALLPRINT_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", *SETTINGS):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()


@pytest.fixture(scope="session")
def engine():
    return Engine(cache_scores=True)


@pytest.fixture(scope="session")
def driftwood():
    return ROOT / "examples" / "driftwood-terms.md"


@pytest.fixture(scope="session")
def quietpost():
    return ROOT / "examples" / "quietpost-privacy.txt"


@pytest.fixture(scope="session")
def real_corpus():
    folder = Path(os.environ.get("SMALLPRINT_TEST_CORPUS", ROOT.parent / "shared" / "corpus"))
    if not folder.is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"ToS;DR's corpus is not in {folder}: set SMALLPRINT_TEST_CORPUS")
    return folder


@pytest.fixture(scope="session")
def smallprint():
    """Run the command as a user does."""

    def run(*arguments, stdin="", **environment):
        result = subprocess.run(
            [sys.executable, "-m", "smallprint", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=240,
            env=os.environ | {name: str(value) for name, value in environment.items()},
        )
        assert "Traceback" not in result.stderr
        assert "Unexpected error" not in result.stderr
        return result

    return run
