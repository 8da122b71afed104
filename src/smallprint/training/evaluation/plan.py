"""Settle what to score, and refuse an unsound evaluation before the slow work starts."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from smallprint.cases import Catalogue
from smallprint.corpus.reading import Corpus, CorpusDocument, load_corpus
from smallprint.errors import CorpusError, ModelError
from smallprint.model.folder import Model, load_model
from smallprint.model.names import find_model
from smallprint.render.outline import printable
from smallprint.text.language import ENGLISH
from smallprint.text.reading import read_text
from smallprint.text.screening import screen
from smallprint.training.data.documents import LabelledDocument, benchmark_labels, has_label_table
from smallprint.training.evaluation.history import training_history
from smallprint.training.evaluation.metrics import MIN_POSITIVES, measurable
from smallprint.training.evaluation.outcomes import document_outcomes

DEFAULT_MODEL = "default"
_FEW_SERVICES = 20


@dataclass(frozen=True)
class Plan:
    """`measured` Cases have enough positives, and `compared` are those that every model has."""

    corpus: Corpus
    documents: list[LabelledDocument]
    refused: set[int]
    models: dict[str, Model]
    histories: dict[str, dict[str, Any]]
    chosen_cases: list[int]
    measured: list[int]
    compared: list[int]
    label_table: bool
    volunteer_labels: bool

    def service_of(self, document_id: int | None) -> int:
        service_id = self.document(document_id).service_id
        assert service_id is not None, "a split holds only its own services' documents"
        return service_id

    def document(self, id: int | None) -> CorpusDocument:
        assert id is not None, "only calibration has outcomes with no document"
        return self.corpus.documents[id]

    @property
    def services(self) -> list[int]:
        return sorted({self.service_of(labels.id) for labels in self.documents})


def plan_evaluation(
    folder: Path,
    split: str,
    catalogue: Catalogue,
    model_folders: Sequence[Path | None],
    cases: Collection[int] = (),
    *,
    volunteer_labels: bool = False,
) -> Plan:
    """A folder of None is the default model. The first model is the reference."""
    models = dict(zip(name_models(model_folders), map(load_model, model_folders), strict=True))
    _require_covered(cases, models, catalogue)
    corpus = load_corpus(folder, split, catalogue)
    documents = benchmark_labels(corpus)
    _require_unseen(corpus, documents, models)
    if volunteer_labels:
        documents = [replace(d, negative=d.negative | d.doubtful) for d in documents]
    if cases:
        documents = _only(set(cases), documents, split)
    measured = list(measurable(document_outcomes(documents, {d.id: {} for d in documents})))
    compared = sorted(set(measured).intersection(*map(cases_of, models.values())))
    if not compared and len(models) > 1:
        raise ModelError(
            "The models share no Case that this corpus can measure. Evaluate each by itself."
        )
    return Plan(
        corpus=corpus,
        documents=documents,
        refused={labels.id for labels in documents if _is_refused(corpus, labels.id)},
        models=models,
        histories={name: training_history(model) for name, model in models.items()},
        chosen_cases=sorted(set(cases)),
        measured=measured,
        compared=compared or measured,
        label_table=has_label_table(corpus),
        volunteer_labels=volunteer_labels,
    )


def model_folder(argument: str) -> Path | None:
    """The word for the default model gives way to a folder of that name."""
    is_default = argument == DEFAULT_MODEL and not Path(argument).is_dir()
    return None if is_default else find_model(argument)


def cases_of(model: Model) -> set[int]:
    return {case.id for case in model.manifest.cases}


def name_models(folders: Sequence[Path | None]) -> list[str]:
    """Use each folder's name, then its parent's too, then its position, to tell them apart."""
    paths = [folder.resolve() if folder else Path(DEFAULT_MODEL) for folder in folders]
    alike = Counter(path.name for path in paths)
    names = [
        printable(path.name if alike[path.name] == 1 else "/".join(path.parts[-2:]))
        for path in paths
    ]
    return [name if names.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]


def caveats(plan: Plan) -> list[str]:
    """Return what a reader must know about these figures in particular."""
    notes = []
    for name, model in plan.models.items():
        if set(plan.services).intersection(model.manifest.calibrated_on_services):
            notes.append(
                f"The thresholds of {name} were chosen on these services, "
                "so the figures are optimistic."
            )
        if lacking := set(plan.measured) - cases_of(model):
            notes.append(
                f"The model {name} lacks {len(lacking)} of the {len(plan.measured)} measured "
                "Cases. They score zero in its means over all Cases, and cannot help its grades."
            )
    if plan.refused:
        notes.append(
            f"Documents that `scan` would refuse, and so have no findings: {len(plan.refused)} "
            f"of {len(plan.documents)}."
        )
    if plan.compared != plan.measured and len(plan.models) > 1:
        notes.append(
            "The side-by-side figures and paired differences are on the Cases that all models "
            f"share: {len(plan.compared)} of {len(plan.measured)}."
        )
    if left_out := [str(id) for id in plan.chosen_cases if id not in plan.measured]:
        notes.append(
            f"Left out, with under {MIN_POSITIVES} positive documents: Case {', '.join(left_out)}."
        )
    if one_sided := set(plan.measured).difference(*(d.negative for d in plan.documents)):
        notes.append(
            f"Cases with no negative document, where no finding can be wrong: {len(one_sided)} of "
            f"{len(plan.measured)}. They flatter precision, F1.5 and average precision."
        )
    if plan.volunteer_labels and not any(labels.doubtful for labels in plan.documents):
        notes.append("No label is listed as doubtful, so --volunteer-labels changes nothing.")
    if len(plan.services) < _FEW_SERVICES:
        notes.append(
            f"The intervals are too narrow, because they resample under {_FEW_SERVICES} services."
        )
    return notes


def _is_refused(corpus: Corpus, document_id: int) -> bool:
    document, _ = screen(read_text(corpus.documents[document_id].text, str(document_id)))
    return document.status != "ok"


def _require_covered(
    cases: Collection[int], models: dict[str, Model], catalogue: Catalogue
) -> None:
    for name, model in models.items():
        if ENGLISH not in model.manifest.reads:
            raise ModelError(f"The model {name} does not read English, which `evaluate` measures.")
    for case_id in cases:
        if case_id not in catalogue:
            raise ModelError(f"There is no live Case {case_id}. `smallprint cases` lists them.")
        for name, model in models.items():
            if case_id not in cases_of(model):
                raise ModelError(
                    f"The model {name} does not cover Case {case_id}. Leave out one or the other."
                )


def _require_unseen(
    corpus: Corpus, documents: list[LabelledDocument], models: dict[str, Model]
) -> None:
    services = {corpus.documents[labels.id].service_id for labels in documents}
    for name, model in models.items():
        if seen := services.intersection(model.manifest.trained_on_services):
            raise CorpusError(
                f"The model {name} was trained on {len(seen)} of the services whose split is "
                f'"{corpus.split}", so its figures there would flatter it. Choose another --split.'
            )


def _only(cases: set[int], documents: list[LabelledDocument], split: str) -> list[LabelledDocument]:
    if unproven := cases.difference(*(labels.positive for labels in documents)):
        raise CorpusError(
            f'No document of the "{split}" services is labelled positive for Case '
            f"{', '.join(map(str, sorted(unproven)))}, so there is nothing to measure it on."
        )
    narrowed = (
        LabelledDocument(
            labels.id,
            {case: quotes for case, quotes in labels.positive.items() if case in cases},
            labels.negative & cases,
            labels.doubtful & cases,
        )
        for labels in documents
    )
    return [labels for labels in narrowed if labels.positive or labels.negative]
