import gc
import os
from pathlib import Path

import django
import pytest
from hypothesis import settings

from smallprint import Analyzer
from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.model.building import built_encoder
from smallprint.store.opening import COMMON_SETTINGS
from smallprint.web.settings import WEB_SETTINGS

pytest_plugins = ["commands", "invented_corpus", "loopback", "servers"]

ROOT = Path(__file__).parents[1]
SETTINGS = (
    *("SMALLPRINT_DATABASE_URL", "SMALLPRINT_BROKER_URL", "SMALLPRINT_PUBLIC_URL"),
    *("SMALLPRINT_ALERT_URL", "SMALLPRINT_ALERT_FILE", "SMALLPRINT_MODEL"),
    *("PHOENIX_API_URL", "PHOENIX_API_KEY", "PHOENIX_USER_ID"),
)
SLOWEST_FIRST = (
    "web/test_browser.py",
    "web/test_deck_browser.py",
    "training/",
    "cli/test_evaluate.py",
    "jobs/",
    "model/",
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


def pytest_collection_modifyitems(items):
    """Slow files start first, so that the workers finish together."""
    items.sort(key=lambda item: [f"tests/{name}" not in item.nodeid for name in SLOWEST_FIRST])


def pytest_collection_finish():
    """Otherwise every full collection of garbage walks through all of PyTorch."""
    gc.freeze()


@pytest.fixture(scope="session")
def users_hub():
    from huggingface_hub import constants

    return {"cache": constants.HF_HUB_CACHE, "offline": constants.HF_HUB_OFFLINE}


@pytest.fixture(scope="session", autouse=True)
def tiny_folder(tmp_path_factory, users_hub):
    """Make the tiny model the default, and keep off the network and out of the user's folders."""
    from tiny_model import tiny_model, using_hub, write_base

    home, hub = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("hub")
    with pytest.MonkeyPatch.context() as patch, using_hub(hub, offline=True):
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SMALLPRINT_HOME", str(home))
        for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", *SETTINGS):
            patch.delenv(name, raising=False)
        write_base(hub)
        (model := tiny_model()).save(home / "model")
        built_encoder(model)
        # Tests with a home folder of their own get it too.
        patch.setattr("smallprint.model.folder.PACKAGED_MODEL", home / "model")
        yield home / "model"


@pytest.fixture
def real_hub(users_hub):
    """Released models need their real base, which is downloaded once into the user's cache."""
    from tiny_model import using_hub

    with using_hub(**users_hub):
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
    """It is not part of the repository, so even CI may lack it, unless it was asked for."""
    if named := os.environ.get("SMALLPRINT_TEST_CORPUS"):
        assert Path(named).is_dir(), f"SMALLPRINT_TEST_CORPUS names no folder: {named}"
        return Path(named)
    if not (folder := ROOT.parent / "shared" / "corpus").is_dir():
        pytest.skip(f"ToS;DR's corpus is not in {folder}: set SMALLPRINT_TEST_CORPUS")
    return folder


@pytest.fixture(scope="session")
def real_validation(real_corpus):
    return load_corpus(real_corpus, "validation", load_catalogue())
