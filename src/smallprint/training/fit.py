"""Fit a model's weights, keeping enough in a checkpoint folder to resume at any point."""

import logging
import tempfile
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import msgspec
from safetensors.numpy import load

from smallprint.files import write_atomically
from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import ENCODER, WORDS, Model
from smallprint.model.hub import describe_base, fetch_tokenizer
from smallprint.model.joint import JointScorer
from smallprint.model.manifest import CaseCalibration, Manifest, Mix
from smallprint.model.words import WordModel
from smallprint.training.corpus import Corpus
from smallprint.training.distillation import Distillation, SplicePass, with_fewer_layers
from smallprint.training.documents import benchmark_labels
from smallprint.training.embedding import Embedder
from smallprint.training.encoder_fit import EncoderFit
from smallprint.training.examples import make_examples
from smallprint.training.look_alikes import mine_look_alikes
from smallprint.training.metrics import mean_average_precision
from smallprint.training.outcomes import document_outcomes, score_documents
from smallprint.training.progress import Track
from smallprint.training.provenance import data_sha256, new_version, services_marked
from smallprint.training.settings import Settings
from smallprint.training.spans import Kind, SpanDataset
from smallprint.training.splices import with_splices
from smallprint.training.tracking import Tracker
from smallprint.training.word_fit import fit_word_model

# The encoder weighs more, because word counts undervalue a short, plain clause.
_MIX = Mix(encoder=0.6, words=0.4, veto=6.0)
_log = logging.getLogger(__name__)


def fit_model(
    training: Corpus,
    dataset: SpanDataset,
    validation: Corpus,
    settings: Settings,
    checkpoints: Path,
    tracker: Tracker,
    track: Track,
) -> Model:
    """Return the best attempt's best epoch, not yet calibrated."""
    documents = benchmark_labels(validation)
    base = describe_base(settings.base)
    run = asdict(settings) | {
        "base_revision": base.revision,
        "spans": len(dataset.labels),
        "data_sha256": data_sha256(dataset.labels),
    }
    tracker.start(dict(run))
    if not (checkpoints / WORDS).exists():
        write_atomically(checkpoints / WORDS, fit_word_model(dataset, settings.seed, track))
    words = (checkpoints / WORDS).read_bytes()
    tokenizer = load_tokenizer(fetch_tokenizer(base), settings.max_tokens)
    word_model = WordModel(**load(words))
    if not (mined := checkpoints / "look-alikes.json").exists():
        _log.info("Mining hard negatives.")
        embed = Embedder(base, tokenizer)
        found = mine_look_alikes(training, dataset, word_model, embed, settings.seed)
        write_atomically(mined, msgspec.json.encode(found))
    look_alikes = msgspec.json.decode(mined.read_bytes(), type=dict[int, list[str]])
    for case_id, texts in look_alikes.items():
        for text in texts:
            dataset.add(text, case_id, Kind.LOOK_ALIKE)
    examples = make_examples(dataset, word_model, tokenizer, settings.max_tokens)
    manifest = Manifest(
        version=new_version(),
        base=base,
        max_tokens=settings.max_tokens,
        mix=_MIX,
        cases=[CaseCalibration(case_id) for case_id in dataset.case_ids],
        trained_on_services=services_marked(training),
    )

    def judge(manifest: Manifest, encoder: bytes) -> float:
        with tempfile.TemporaryDirectory() as cache:
            scorer = JointScorer(Model(manifest, {ENCODER: encoder, WORDS: words}), Path(cache))
            scored = score_documents(scorer, validation, documents, track)
        return mean_average_precision(document_outcomes(documents, scored))

    attempts = [
        EncoderFit(examples, base, settings, seed, checkpoints, tracker).run(
            partial(judge, manifest), track
        )
        for seed in range(settings.seed, settings.seed + settings.restarts)
    ]
    run["validation_ap_by_epoch"] = [[round(q, 4) for q in a.qualities] for a in attempts]
    best = max(attempts, key=lambda attempt: max(attempt.qualities))
    if student := with_fewer_layers(base, settings.layers):
        _log.info("Distilling it into %d layers.", len(student.kept_layers))
        teacher = Model(manifest, {ENCODER: best.encoder, WORDS: words})
        manifest = msgspec.structs.replace(manifest, base=student)
        fit = Distillation(examples, teacher, student, settings, checkpoints, tracker)
        best = fit.run(partial(judge, manifest), track)
        run["distilled_ap_by_epoch"] = [round(quality, 4) for quality in best.qualities]
        spliced, once = (
            with_splices(examples, tokenizer, settings.seed),
            replace(settings, epochs=1),
        )
        fit = SplicePass(spliced, teacher, student, once, checkpoints, tracker, best.encoder)
        best = fit.run(partial(judge, manifest), track)
    return Model(
        msgspec.structs.replace(manifest, training=run), {ENCODER: best.encoder, WORDS: words}
    )
