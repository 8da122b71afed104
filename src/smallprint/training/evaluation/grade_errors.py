"""Where machine grades part from reviewed ones, and which Cases are to blame."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from smallprint.analysis.grade import MIN_CASES_TO_GRADE
from smallprint.cases import Case, Catalogue
from smallprint.corpus.reading import Corpus
from smallprint.corpus.tables import read_table
from smallprint.grading import LETTERS
from smallprint.training.evaluation.bootstrap import Bootstrap
from smallprint.training.evaluation.estimates import Draws
from smallprint.training.evaluation.grades import GradedService, letter_for, live_ratings

NO_LETTER = "none"
_TALLIES = ("extra", "missed", "closer_if_corrected")


def draw_agreement(services: Sequence[GradedService], bootstrap: Bootstrap) -> Draws:
    ids = [service.id for service in services]
    return {
        "exact": bootstrap.mean([service.distance == 0 for service in services], ids),
        "within_one": bootstrap.mean([service.distance <= 1 for service in services], ids),
    }


def confusion(services: Sequence[GradedService]) -> dict[str, dict[str, int]]:
    """Count services by reviewed letter, then by machine letter."""
    counts = Counter((service.reviewed, service.machine or NO_LETTER) for service in services)
    return {
        reviewed: {machine: counts[reviewed, machine] for machine in (*LETTERS, NO_LETTER)}
        for reviewed in LETTERS
    }


def misleading_cases(
    services: Sequence[GradedService], catalogue: Catalogue
) -> list[dict[str, Any]]:
    """Count, for each Case, the wrong letters that it pushed the way that they went wrong."""
    ratings = live_ratings(catalogue)
    tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for service in services:
        for id in service.counted ^ service.approved:
            if (
                service.distance
                and ratings[id] != "neutral"
                and _pushes_wrong(service, catalogue[id])
            ):
                corrected = service.counted ^ {id}
                enough = len(corrected) >= MIN_CASES_TO_GRADE
                regraded = replace(
                    service, machine=letter_for(corrected, ratings) if enough else None
                )
                tallies[id]["extra" if id in service.counted else "missed"] += 1
                tallies[id]["closer_if_corrected"] += regraded.distance < service.distance
    ranked = sorted(
        tallies, key=lambda id: (-tallies[id]["closer_if_corrected"], -tallies[id].total(), id)
    )
    return [{"case_id": id} | {name: tallies[id][name] for name in _TALLIES} for id in ranked]


def corpus_ratings(corpus: Corpus) -> dict[int, str]:
    """Return the corpus's own ratings, which also cover retired Cases, if it has any."""
    rows = read_table(
        corpus.folder, "cases", lambda row: (int(row["id"]), str(row.get("classification") or ""))
    )
    return dict(rows) if any(rating for _, rating in rows) else {}


def _pushes_wrong(service: GradedService, case: Case) -> bool:
    extra = case.id in service.counted
    if service.machine is None:
        return not extra
    too_kind = service.machine < service.reviewed
    flatters = extra == (case.rating == "good")
    return flatters == too_kind
