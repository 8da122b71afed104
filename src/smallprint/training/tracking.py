"""Keep a run's record up to date across interruptions, and send it to Weights & Biases if asked."""

import math
import time
from pathlib import Path
from typing import Any

import msgspec

from smallprint.errors import ModelError, SmallprintError
from smallprint.training.recipe import Recipe
from smallprint.training.run_record import Curve, Run, code_revision, read_run, write_run

# A resumed run may change these sections of the recipe, because no checkpoint can outlive them.
_MAY_CHANGE = (
    "excerpts",
    "context_words",
    "context_encoder",
    "second_stage",
    "probability",
    "calibration",
)


class Tracker:
    def __init__(self, folder: Path, *, wandb: bool = False) -> None:
        self._folder, self._wants_wandb = folder, wandb
        self._wandb: Any = None
        self._clock = time.monotonic()
        self._run = Run(settings={})

    def start(self, settings: dict[str, Any], recipe: Recipe) -> None:
        """Begin or resume a run, and refuse to mix it with the checkpoints of another."""
        # Convert to JSON and back, so that these compare equal with the values read from the file.
        settings, values = msgspec.json.decode(msgspec.json.encode((settings, recipe)))
        run = read_run(self._folder) or Run(settings=settings, recipe=values)
        changed = [key for key in settings if run.settings.get(key) != settings[key]] or [
            f"[{key}]"
            for key in run.recipe
            if key not in _MAY_CHANGE and run.recipe[key] != values.get(key)
        ]
        if changed:
            raise ModelError(
                f"{self._folder} belongs to a run that differs in: {', '.join(changed)}. "
                "Repeat that run's command to resume it, or choose another --out."
            )
        if self._wants_wandb:
            self._wandb = _start_wandb(self._folder, settings)
        run.recipe, run.revisions = values, list(dict.fromkeys([*run.revisions, code_revision()]))
        self._run = run
        self.save()
        for curve in run.curves:
            for point in curve.points:
                self._send(curve, point)

    def curve(self, case_id: int | None, seed: int, *, stage: str = "") -> Curve:
        for curve in self._run.curves:
            if (curve.case_id, curve.seed, curve.stage) == (case_id, seed, stage):
                return curve
        self._run.curves.append(Curve(case_id, seed, stage=stage))
        return self._run.curves[-1]

    def log(self, curve: Curve, step: int, **figures: float) -> None:
        """Record figures at a step. Later steps are dropped, as a resumed run will repeat them."""
        # JSON has no NaN: it would be written as null, and the record could not be read back.
        finite = {name: round(value, 4) for name, value in figures.items() if math.isfinite(value)}
        point = {"step": step} | finite
        known = next((p for p in curve.points if p["step"] == step), {})
        curve.points = [*(p for p in curve.points if p["step"] < step), known | point]
        self._send(curve, point)
        self.save()

    def save(self) -> None:
        before, self._clock = self._clock, time.monotonic()
        self._run.seconds = round(self._run.seconds + self._clock - before, 1)
        write_run(self._folder, self._run)

    def finish(self, summary: dict[str, Any] | None) -> None:
        """Close the Weights & Biases run. `summary` is None if training did not finish."""
        if self._wandb:
            self._wandb.summary.update({"validation": summary, "seconds": self._run.seconds})
            self._wandb.finish(exit_code=0 if summary else 1)

    def _send(self, curve: Curve, point: dict[str, float]) -> None:
        if self._wandb:
            group = f"case-{curve.case_id or 'all'}/{curve.stage or 'seed'}-{curve.seed}"
            self._wandb.define_metric(f"{group}/*", step_metric=f"{group}/step")
            self._wandb.log({f"{group}/{name}": value for name, value in point.items()})


def _start_wandb(folder: Path, settings: dict[str, Any]) -> Any:
    import wandb

    try:
        return wandb.init(
            project=wandb.env.get_project("smallprint"),
            name=folder.resolve().name,
            dir=wandb.env.get_dir(str(folder)),
            config=settings,
            settings=wandb.Settings(console="off", disable_git=True, quiet=True),
        )
    except wandb.Error as error:
        raise SmallprintError(
            f"Weights & Biases did not start: {error} Log in, or set WANDB_MODE=offline."
        ) from error
