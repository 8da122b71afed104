import hashlib
import re
import shutil
from pathlib import Path

import pytest
from huggingface_hub import close_session, constants
from tiny_model import using_hub

from smallprint import Analyzer
from smallprint.errors import ModelError
from smallprint.model.folder import load_model
from smallprint.model.names import find_model
from smallprint.training.evaluation.plan import model_folder
from smallprint.web import checking

NAME, FIRST, SECOND = "acme/clauses", "1" * 40, "2" * 40


class Hub:
    """Serves one repository's files as the Hugging Face hub does."""

    def __init__(self, site):
        self.site, self.commits, self.refs = site, {}, {}
        site.fallback = self._answer

    def upload(self, commit, folder, *refs):
        self.commits[commit] = {path.name: path.read_bytes() for path in folder.iterdir()}
        self.refs |= dict.fromkeys(refs, commit)

    @property
    def downloads(self):
        return {Path(each.path).name for each in self.site.requests if each.command == "GET"}

    def _answer(self, request):
        asked = re.fullmatch(f"/{NAME}/resolve/([^/]+)/(.+)", request.path)
        if not asked:
            return request.reply(status=401, headers={"X-Error-Code": "RepoNotFound"})
        if (commit := self.refs.get(asked[1], asked[1])) not in self.commits:
            return request.reply(status=404, headers={"X-Error-Code": "RevisionNotFound"})
        if (content := self.commits[commit].get(asked[2])) is None:
            return request.reply(status=404, headers={"X-Error-Code": "EntryNotFound"})
        etag = hashlib.sha256(content).hexdigest()
        headers = {"X-Repo-Commit": commit, "ETag": f'"{etag}"', "Content-Length": len(content)}
        return request.reply(content if request.command == "GET" else b"", headers=headers)


@pytest.fixture
def hub(site, tiny_folder, tmp_path, monkeypatch):
    monkeypatch.setattr("loopback.Request.do_HEAD", lambda self: self.do_GET(), raising=False)
    monkeypatch.setattr(constants, "ENDPOINT", site.url(""))
    template = site.url("/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.chdir(tmp_path)
    hub = Hub(site)
    hub.upload(FIRST, tiny_folder, "main", "v1")
    # The client keeps its connections, with the proxies that were set when it was made.
    close_session()
    with using_hub(shutil.copytree(constants.HF_HUB_CACHE, tmp_path / "cache"), offline=False):
        yield hub
    close_session()


@pytest.fixture
def retrained(tiny_folder, tmp_path):
    load_model(tiny_folder).with_manifest(version="2030.1.1").save(tmp_path / "retrained")
    return tmp_path / "retrained"


def version(name):
    return load_model(find_model(name)).version


def test_only_the_models_own_files_are_fetched_and_it_then_works_offline(hub, retrained):
    own = {path.name for path in retrained.iterdir()}
    (retrained / "huge.bin").write_text("Not part of the model.")
    hub.upload(SECOND, retrained, "main")
    # Workers compare versions, so one with a copy of the folder can join those that use the name.
    assert Analyzer(model=NAME).model_version == version(retrained) != Analyzer().model_version
    assert hub.downloads == own
    hub.site.requests.clear()
    with using_hub(constants.HF_HUB_CACHE, offline=True):
        assert Analyzer(model=[NAME]).model_version == version(retrained)
    assert version(f"{NAME}@{SECOND}") == version(retrained)
    assert hub.site.requests == []
    hub.site.fallback = lambda request: request.reply(status=503)
    assert version(NAME) == version(retrained)


def test_the_option_takes_a_name(hub, retrained, command, driftwood):
    hub.upload(SECOND, retrained, "v2")
    report = command("analyze", driftwood, "--model", f"{NAME}@v2", "--format", "json")
    assert version(retrained) in report
    assert load_model(model_folder(f"{NAME}@v2")).version == version(retrained)


def test_the_variable_sets_the_default_and_a_server_asks_the_hub_once(
    hub, retrained, tiny_folder, monkeypatch
):
    hub.upload(SECOND, retrained, "served")
    monkeypatch.setenv("SMALLPRINT_MODEL", f"{NAME}@served")
    assert checking.engine().model.version == version(retrained)
    hub.site.requests.clear()
    assert checking.engine().model.version == Analyzer().model_version == version(retrained)
    assert Analyzer(tiny_folder).model_version == version(tiny_folder)
    assert hub.site.requests == []
    monkeypatch.setenv("SMALLPRINT_MODEL", "mistyped")
    with pytest.raises(ModelError, match="SMALLPRINT_MODEL: there is no folder mistyped"):
        Analyzer()


def test_a_name_follows_its_branch_and_a_revision_stays(hub, tiny_folder, retrained):
    assert version(NAME) == version(tiny_folder)
    hub.upload(SECOND, retrained, "main")
    assert version(NAME) == version(retrained)
    assert version(f"{NAME}@v1") == version(f"{NAME}@{FIRST}") == version(tiny_folder)


def test_a_broken_upload_leaves_the_cached_model_in_use(hub, tiny_folder, retrained):
    find_model(NAME)
    (retrained / "words.safetensors").unlink()
    hub.upload(SECOND, retrained, "main")
    assert version(NAME) == version(tiny_folder)
    with using_hub(constants.HF_HUB_CACHE, offline=True):
        assert version(NAME) == version(tiny_folder)
    with pytest.raises(ModelError, match=r"lacks words\.safetensors"):
        find_model(f"{NAME}@{SECOND}")


@pytest.mark.parametrize(
    ("limit", "fetched"), [("MAX_MANIFEST_MB", set()), ("MAX_WEIGHTS_MB", {"manifest.json"})]
)
def test_a_model_over_the_limit_is_not_downloaded(hub, monkeypatch, limit, fetched):
    monkeypatch.setattr(f"smallprint.model.shared.{limit}", 0)
    with pytest.raises(ModelError, match="over the limit"):
        find_model(NAME)
    assert hub.downloads == fetched


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("acme/clases", "no such repository"),
        ("acme/two--dashes", "no such repository"),
        (f"{NAME}@v9", "no such branch, tag or commit"),
    ],
)
def test_a_wrong_name(hub, name, cause):
    with pytest.raises(ModelError, match=f"{name} is not a model folder here, and .*{cause}"):
        find_model(name)


def test_a_model_that_was_never_fetched_is_explained_offline(hub):
    with using_hub(constants.HF_HUB_CACHE, offline=True), pytest.raises(ModelError, match="online"):
        find_model(NAME)


def test_a_models_address_is_refused_with_advice():
    with pytest.raises(ModelError, match="such as owner/name"):
        find_model(f"https://hub.example/{NAME}")


def test_a_folder_wins_and_a_mistyped_path_never_reaches_the_hub(hub, retrained, command):
    for path in (f"./{NAME}", f"{NAME}/", f"more/{NAME}", "clauses", f"{NAME}@a/../b", Path(NAME)):
        with pytest.raises(ModelError, match="not a model folder"):
            Analyzer(model=path)
    with pytest.raises(ModelError, match="not a model folder"):
        command("cases", "--model", f"./{NAME}")
    Path("acme").mkdir()
    with pytest.raises(ModelError, match=f"acme has nothing of that name.*{NAME}@main"):
        find_model(NAME)
    retrained.rename(NAME)
    assert version(NAME).startswith("2030.1.1")
    assert hub.site.requests == []
