import json
import sys

import pytest
from invented_corpus import RECIPE, RECIPE_FILE

from smallprint import ModelError
from smallprint.cli.options import require_extra
from smallprint.errors import SmallprintError
from smallprint.training.recipe import load_recipe
from smallprint.training.run_record import RUN, Curve, read_run
from smallprint.training.tracking import Tracker

SETTINGS = {"seed": 3, "cases": [117], "data_sha256": "abc"}


def started(folder, **options):
    tracker = Tracker(folder, **options)
    tracker.start(SETTINGS, RECIPE)
    return tracker


def test_a_run_leaves_its_settings_and_curves_as_it_goes(tmp_path):
    tracker = started(tmp_path)
    tracker.log(tracker.curve(117, 3), 8, loss=0.123456)
    tracker.log(tracker.curve(117, 3), 8, span_f1=0.5)
    tracker.log(tracker.curve(117, 4), 8, loss=0.7)
    run = json.loads((tmp_path / RUN).read_bytes())
    assert run["settings"] == SETTINGS
    assert [(curve["seed"], curve["points"]) for curve in run["curves"]] == [
        (3, [{"step": 8, "loss": 0.1235, "span_f1": 0.5}]),
        (4, [{"step": 8, "loss": 0.7}]),
    ]
    assert [path.name for path in tmp_path.iterdir()] == [RUN]


def test_resuming_drops_the_steps_that_were_undone(tmp_path):
    tracker = started(tmp_path)
    for step in (1, 2, 3):
        tracker.log(tracker.curve(None, 3), step, loss=0.9)
    tracker = started(tmp_path)
    tracker.log(tracker.curve(None, 3), 2, loss=0.5)
    points = [{"step": 1, "loss": 0.9}, {"step": 2, "loss": 0.5}]
    assert read_run(tmp_path).curves == [Curve(None, 3, points)]


def test_a_loss_that_is_not_a_number_leaves_the_record_readable(tmp_path):
    tracker = started(tmp_path)
    tracker.log(tracker.curve(117, 3), 8, loss=float("nan"), span_f1=0)
    assert read_run(tmp_path).curves[0].points == [{"step": 8, "span_f1": 0}]


def test_another_run_or_a_damaged_record_is_refused(tmp_path):
    started(tmp_path)
    with pytest.raises(ModelError, match="differs in: data_sha256"):
        Tracker(tmp_path).start(SETTINGS | {"data_sha256": "other"}, RECIPE)
    (tmp_path / RUN).write_text("{")
    with pytest.raises(ModelError, match="damaged"):
        started(tmp_path)


def test_a_resumed_run_may_change_only_what_no_checkpoint_depends_on(tmp_path):
    started(tmp_path)
    with pytest.raises(ModelError, match=r"differs in: \[words\]"):
        Tracker(tmp_path).start(SETTINGS, load_recipe(RECIPE_FILE, words={"damping": 1}))
    Tracker(tmp_path).start(SETTINGS, load_recipe(RECIPE_FILE, probability={"min_shown": 2}))
    assert read_run(tmp_path).recipe["probability"]["min_shown"] == 2


def test_each_revision_that_worked_on_a_run_is_listed_once(tmp_path, monkeypatch):
    for revision in ("first", "second", "second"):
        monkeypatch.setattr("smallprint.training.tracking.code_revision", lambda r=revision: r)
        started(tmp_path)
    assert read_run(tmp_path).revisions == ["first", "second"]


def test_wandb_gets_the_settings_and_every_point_of_a_resumed_run(tmp_path, offline_wandb):
    tracker = started(tmp_path)
    tracker.log(tracker.curve(117, 3), 8, loss=0.75)
    tracker = started(tmp_path, wandb=True)
    assert offline_wandb.run.offline
    assert dict(offline_wandb.run.config) == SETTINGS
    tracker.log(tracker.curve(339, 3), 8, span_f1=0.25)
    tracker.finish({"ap": 0.5})
    (log,) = tmp_path.glob("wandb/offline-run-*/*.wandb")
    for key in (b"case-117/seed-3/loss", b"case-339/seed-3/span_f1", b"validation"):
        assert key in log.read_bytes()


def test_a_folder_of_logs_is_not_taken_for_the_library(tmp_path, monkeypatch):
    (tmp_path / "wandb").mkdir()
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, "wandb", raising=False)
        patch.setattr(sys, "path", [str(tmp_path)])
        with pytest.raises(SmallprintError, match=r"needs the extra \[wandb\]"):
            require_extra("wandb", "--track wandb", "wandb")
