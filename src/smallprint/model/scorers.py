"""Load the scorer that a model's manifest names."""

from importlib.util import find_spec

from smallprint.errors import ModelError
from smallprint.model.folder import Model
from smallprint.model.joint import JointScorer
from smallprint.model.scorer import Scorer


def load_scorer(model: Model, cores: int | None = None) -> Scorer:
    if model.manifest.scorer == "joint":
        return JointScorer(model, cores=cores)
    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise ModelError(
            "A per-Case model needs the extra [train]. "
            "In Smallprint's folder, run: pip install -c constraints.txt '.[train]'"
        )
    from smallprint.model.per_case.scorer import load_per_case_scorer

    return load_per_case_scorer(model, cores)
