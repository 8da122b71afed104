"""Fit a model's weights, keeping enough in a checkpoint folder to resume at any point."""

import hashlib
import json
import logging
import tempfile
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path

import msgspec
from safetensors.numpy import load

from smallprint.errors import ModelError
from smallprint.files import write_atomically
from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import WORDS, Model
from smallprint.model.hub import describe_base, fetch_tokenizer
from smallprint.model.manifest import CaseCalibration, Manifest
from smallprint.model.scorer import JointScorer
from smallprint.model.words import WordModel
from smallprint.training.corpus import Corpus
from smallprint.training.dataset import build_span_dataset
from smallprint.training.documents import benchmark_labels
from smallprint.training.encoder_fit import EncoderFit
from smallprint.training.examples import make_examples
from smallprint.training.metrics import mean_average_precision
from smallprint.training.outcomes import document_outcomes, score_documents
from smallprint.training.progress import Track
from smallprint.training.settings import Settings
from smallprint.training.word_fit import fit_word_model

_log = logging.getLogger(__name__)


def fit_model(
    training: Corpus, validation: Corpus, settings: Settings, checkpoints: Path, track: Track
) -> Model:
    """Return the best attempt's best epoch, not yet calibrated."""
    documents = benchmark_labels(validation)
    base = describe_base(settings.base)
    _log.info("Building the span dataset.")
    dataset = build_span_dataset(training, settings.seed)
    run = asdict(settings) | {
        "base_revision": base.revision,
        "spans": len(dataset.labels),
        "data_sha256": hashlib.sha256(json.dumps(dataset.labels).encode()).hexdigest(),
    }
    _claim(checkpoints, run)
    if not (checkpoints / WORDS).exists():
        write_atomically(checkpoints / WORDS, fit_word_model(dataset, settings.seed, track))
    words = (checkpoints / WORDS).read_bytes()
    tokenizer = load_tokenizer(fetch_tokenizer(base), settings.max_tokens)
    examples = make_examples(dataset, WordModel(**load(words)), tokenizer, settings.max_tokens)
    marks = (*training.points, *training.judgments, *training.quotes)
    manifest = Manifest(
        version=f"{date.today():%Y.%m}.0",
        base=base,
        max_tokens=settings.max_tokens,
        cases=[CaseCalibration(case_id) for case_id in dataset.case_ids],
        trained_on_services=sorted({m.service_id for m in marks if m.service_id is not None}),
    )
    model = Model(manifest, b"", words)

    def judge(encoder: bytes) -> float:
        with tempfile.TemporaryDirectory() as cache:
            scorer = JointScorer(replace(model, encoder=encoder), Path(cache))
            scored = score_documents(scorer, validation, documents, track)
        return mean_average_precision(document_outcomes(documents, scored))

    attempts = [
        EncoderFit(examples, base, settings, seed, checkpoints).run(judge, track)
        for seed in range(settings.seed, settings.seed + settings.restarts)
    ]
    run["validation_ap_by_epoch"] = [[round(q, 4) for q in a.qualities] for a in attempts]
    best = max(attempts, key=lambda attempt: max(attempt.qualities))
    return Model(msgspec.structs.replace(manifest, training=run), best.encoder, words)


def _claim(checkpoints: Path, run: dict[str, object]) -> None:
    """Refuse to mix this run with the checkpoints of another."""
    path = checkpoints / "run.json"
    if not path.exists():
        write_atomically(path, json.dumps(run).encode())
    earlier = json.loads(path.read_bytes())
    if changed := [key for key in run if earlier.get(key) != run[key]]:
        raise ModelError(
            f"{checkpoints} belongs to a run that differs in: {', '.join(changed)}. "
            "Repeat that run's command to resume it, or choose another --out."
        )
