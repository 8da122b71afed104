"""The machine's grade for a stored Service: that of `analyze`, less what curators have declined."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import english_first
from smallprint.analysis.grade import weigh
from smallprint.model.manifest import CaseCalibration
from smallprint.report import Grade
from smallprint.store.models import Document
from smallprint.store.planning import Scopes
from smallprint.store.review.evidence import StoredEvidence, stored_evidence
from smallprint.text.language import ENGLISH

# Claims that the current model did not score are weighed on this scale, which keeps their order.
_BY_LEVEL = CaseCalibration(0, threshold=0.25, likely=0.5, strong=0.75, experimental=False)
_LEVEL_SCORES = {
    "possible": _BY_LEVEL.threshold,
    "likely": _BY_LEVEL.likely,
    "strong": _BY_LEVEL.strong,
}


@dataclass(frozen=True)
class Estimate:
    """The current model's measured accuracy applies only if `by_current_model`, and to English."""

    grade: Grade
    by_current_model: bool
    languages: tuple[str, ...] = (ENGLISH,)


def machine_estimates(services: Collection[int], engine: Engine) -> dict[int, Estimate]:
    """Return an estimate for each Service (by key) that has had a Document read.

    A Service has none while one of its Documents is out of date. Leaving that Document out would
    drop its clauses, and its last reading would miss the new ones.
    """
    owners = dict(Document.objects.live().filter(service__in=services).values_list("pk", "service"))
    scopes = Scopes(engine)
    evidence, out_of_date = stored_evidence(owners, scopes)
    read = defaultdict[int, list[StoredEvidence]](list)
    for document, each in evidence.items():
        read[owners[document]].append(each)
    unread = {service for document, service in owners.items() if document not in evidence}
    return {
        service: _estimate(read[service], engine, scopes, complete=service not in unread)
        for service in read.keys() - {owners[document] for document in out_of_date}
    }


def _estimate(
    documents: Sequence[StoredEvidence], engine: Engine, scopes: Scopes, *, complete: bool
) -> Estimate:
    languages = english_first(each.language for each in documents)
    scores, calibrations = _strongest(documents, scopes)
    graded = [each for each in documents if not engine.calibration(each.language).experimental]
    levels = _best((id, _LEVEL_SCORES[level]) for each in graded for id, level in each.levels)
    claimed = scores.keys() | levels.keys()
    complete &= all(each.complete and each.unknown <= claimed for each in documents)
    if by_current_model := not levels and all(each.by_current_model for each in documents):
        weighed = engine.weigh(scores, calibrations)
    else:
        cases, levels = _by_level(scores, levels, {**scopes[ENGLISH].calibrations, **calibrations})
        manifest = replace(engine.model.manifest, grade_level="likely", cases=cases, languages={})
        weighed = weigh(levels, manifest, engine.catalogue)
    grade = engine.grade(weighed, complete=complete, language=languages[0])
    return Estimate(grade, by_current_model, tuple(languages))


def _strongest(
    documents: Iterable[StoredEvidence], scopes: Scopes
) -> tuple[dict[int, float], dict[int, CaseCalibration]]:
    """Return each Case's strongest score in any language, and the calibration that it has there."""
    claims = [
        (case, score)
        for each in documents
        for id, score in each.scores
        if (case := scopes[each.language].calibrations.get(id))
    ]
    claims.sort(key=lambda claim: claim[0].strength(claim[1]))
    return {case.id: score for case, score in claims}, {case.id: case for case, _ in claims}


def _best(claims: Iterable[tuple[int, float]]) -> dict[int, float]:
    """Sorting puts each Case's best claim last, and that is the one that a dict keeps."""
    return dict(sorted(claims))


def _by_level(
    scores: Mapping[int, float], levels: Mapping[int, float], current: Mapping[int, CaseCalibration]
) -> tuple[list[CaseCalibration], dict[int, float]]:
    """Put every claim on the scale of levels, which has no probabilities and so gives no range."""
    claims, rare = list(levels.items()), {id for id, case in current.items() if case.rare}
    for id, score in scores.items():
        if not (case := current[id]).experimental and case.is_shown(score):
            claims.append((id, _LEVEL_SCORES["strong" if score >= case.strong else "likely"]))
            if case.odds:
                rare.discard(id)  # Its cut already allows for that.
    best = _best(claims)
    return [replace(_BY_LEVEL, id=id, rare=id in rare) for id in best], best
