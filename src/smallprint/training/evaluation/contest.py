"""Measure a candidate against the current model, on services that neither was trained on."""

import numpy as np
from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.corpus.reading import Corpus
from smallprint.errors import CorpusError
from smallprint.model.arrays import Floats
from smallprint.model.folder import Model
from smallprint.model.manifest import Manifest
from smallprint.training.data.documents import LabelledDocument, label_documents
from smallprint.training.evaluation.bootstrap import Bootstrap, ratio
from smallprint.training.evaluation.contest_result import Contest, PairedFigures
from smallprint.training.evaluation.metrics import FIGURES, measurable, positives, weighted_figures
from smallprint.training.evaluation.outcomes import Outcomes, document_outcomes, score_documents
from smallprint.training.evaluation.present_day import (
    GROUPS,
    present_day_figures,
    present_day_reports,
)
from smallprint.training.evaluation.summary import threshold_of

MIN_SERVICES = 5
_COMPARED = [FIGURES.index("ap"), FIGURES.index("f1.5")]
# Shares of resamples. Without them, chance alone would promote or veto about every other time.
_SURE_OF_A_GAIN, _SURE_OF_A_LOSS = 0.8, 0.9
_CLEAR_LOSS = 0.1
_LEAST_SHARE_OF_CASES = 0.95
_CLEAR_LOSS_TODAY = 0.05


def unseen_documents(validation: Corpus, *models: Manifest) -> list[LabelledDocument]:
    seen = {id for model in models for id in model.trained_on_services}
    documents = [
        labels
        for labels in label_documents(validation)
        if validation.documents[labels.id].service_id not in seen
    ]
    services = {validation.documents[d.id].service_id for d in documents if d.positive}
    if len(services) < MIN_SERVICES:
        raise CorpusError(
            f"Comparing models needs {MIN_SERVICES} validation services with approved Points that "
            f"the current model was not trained on, and there are {len(services)}. "
            "Import ToS;DR's data, or review more services."
        )
    return documents


def lack_of_present_day(validation: Corpus, current: Manifest) -> str | None:
    """Say why no candidate that is calibrated on this corpus could replace the current model."""
    if _has_present_day(validation) or "present_day" not in current.validation:
        return None
    return (
        "The current model's probabilities were calibrated on present-day policies, so its "
        "replacement's must be too. Give a folder of them with --with."
    )


def _has_present_day(corpus: Corpus) -> bool:
    return any(document.present_day for document in corpus.documents.values())


def hold_contest(validation: Corpus, current: Model, candidate: Model, track: Track) -> Contest:
    documents = unseen_documents(validation, current.manifest, candidate.manifest)
    catalogue = validation.catalogue
    old, new = (
        document_outcomes(
            documents, score_documents(Engine(m, catalogue=catalogue), validation, documents, track)
        )
        for m in (current, candidate)
    )
    owners = {d.id: validation.documents[d.id].service_id or 0 for d in documents}
    contest = judge(old, new, current.manifest, candidate.manifest, owners, catalogue)
    objections = present_day_objections(validation, current, candidate, track)
    return replace(contest, objections=[*contest.objections, *objections])


def present_day_objections(
    validation: Corpus, current: Model, candidate: Model, track: Track
) -> list[str]:
    """Volunteers' Points cannot show a wrong accusation, so present-day judgments must."""
    if lack := lack_of_present_day(validation, current.manifest):
        return [lack]
    if not _has_present_day(validation):
        return []
    engines = (Engine(model, catalogue=validation.catalogue) for model in (current, candidate))
    old, new = (
        present_day_figures(present_day_reports(e, validation, track), validation) for e in engines
    )
    return [
        f"On present-day policies, the {name} of its {group} falls from {was} to {now}."
        for group in GROUPS
        for name in ("precision", "recall")
        if (was := old[group][name] or 0) - (now := new[group][name] or 0) >= _CLEAR_LOSS_TODAY
    ]


def judge(
    old: Outcomes,
    new: Outcomes,
    current: Manifest,
    candidate: Manifest,
    owners: dict[int, int],
    catalogue: Catalogue,
) -> Contest:
    """`owners` has each document's service, by which the outcomes are resampled."""
    services = sorted(set(owners.values()))
    bootstrap = Bootstrap(services)

    def draws(case_id: int) -> Floats:
        """By model, resample and figure."""
        weights = bootstrap.weights(owners[o.document_id or 0] for o in old[case_id])
        figures = [
            weighted_figures(outcomes[case_id], threshold_of(case_id, manifest), weights)
            for outcomes, manifest in ((old, current), (new, candidate))
        ]
        return np.array(figures)[..., _COMPARED]

    by_case = {case_id: draws(case_id) for case_id in measurable(old)}
    stacked = np.array(list(by_case.values()))
    means = ratio(np.nansum(stacked, axis=0), np.isfinite(stacked).sum(axis=0, dtype=float))
    overall = _paired_figures(means, sum(positives(old[id]) for id in by_case))
    blockers = {
        id: _paired_figures(figures, positives(old[id]))
        for id, figures in by_case.items()
        if catalogue[id].rating == "blocker"
    }
    was, now = _reported(current, catalogue), _reported(candidate, catalogue)
    objections = [] if _is_better(overall) else ["It is not clearly better overall."]
    if len(now) < _LEAST_SHARE_OF_CASES * len(was):
        objections.append(f"It reports on {len(now)} Cases, and the current model on {len(was)}.")
    for id in sorted(id for id in was if catalogue[id].rating == "blocker"):
        if id not in now:
            objections.append(f"It no longer reports on blocker Case {id}.")
        elif id in by_case and _is_clearly_worse(by_case[id]):
            objections.append(f"It is clearly worse on blocker Case {id}.")
    return Contest(services, len(owners), len(by_case), overall, blockers, objections)


def _paired_figures(draws: Floats, positives: int) -> PairedFigures:
    (old_ap, old_f), (new_ap, new_f) = draws[:, 0].round(4).tolist()
    gains = (draws[1] - draws[0]).sum(axis=1)
    return PairedFigures(
        positives, old_ap, new_ap, old_f, new_f, round(_share_above_zero(gains), 3)
    )


def _is_better(overall: PairedFigures) -> bool:
    no_worse = (
        overall.candidate_ap >= overall.current_ap and overall.candidate_f >= overall.current_f
    )
    return no_worse and overall.better_share >= _SURE_OF_A_GAIN


def _is_clearly_worse(draws: Floats) -> bool:
    return any(
        losses[0] >= _CLEAR_LOSS and _share_above_zero(losses) >= _SURE_OF_A_LOSS
        for losses in (draws[0] - draws[1]).T
    )


def _share_above_zero(draws: Floats) -> float:
    resampled = draws[1:][np.isfinite(draws[1:])]
    return float(np.mean(resampled > 1e-9))


def _reported(manifest: Manifest, catalogue: Catalogue) -> set[int]:
    return {case.id for case in manifest.cases if not case.experimental and case.id in catalogue}
