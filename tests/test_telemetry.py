import os
import shutil
import sys

import pytest
from servers import program

from smallprint import telemetry


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has strace")
def test_analysis_opens_no_socket_and_leaves_no_device_id(
    fresh_python, driftwood, tmp_path, monkeypatch
):
    home, trace = tmp_path / "home", tmp_path / "trace"
    cache = shutil.copytree(os.environ["XDG_CACHE_HOME"], home / "cache")
    before = set(home.rglob("*"))
    # ONNX Runtime may keep quiet in CI, which would hide a leak.
    for name in (*telemetry._OPT_OUTS, "HF_HUB_OFFLINE", "CI"):
        monkeypatch.delenv(name, raising=False)
    # ONNX Runtime's sockets are opened by native code, which Python's audit hooks cannot see.
    strace = (program("strace"), "-f", "-e", "trace=execve,socket,connect", "-o", trace)
    result = fresh_python("analyze", driftwood, under=strace, HOME=home, XDG_CACHE_HOME=cache)
    assert (result.returncode, "class action" in result.stdout) == (0, True)
    calls = trace.read_text().splitlines()
    assert "execve(" in calls[0]
    assert [call for call in calls if "socket(" in call or "connect(" in call] == []
    assert not list(home.rglob("Microsoft"))
    assert set(home.rglob("*")) == before


def test_a_users_own_choice_is_left_alone(monkeypatch):
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "true")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "")
    telemetry.turn_off_telemetry()
    assert os.environ["WANDB_ERROR_REPORTING"] == "true"
    assert os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"
