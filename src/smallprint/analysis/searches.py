"""Load the search that a model's manifest asks for."""

from pathlib import Path

from smallprint.analysis.search import FirstStageSearch, Search
from smallprint.analysis.second_stage import SearchInContext
from smallprint.analysis.statements import StatementSearch
from smallprint.cases import Catalogue
from smallprint.model.folder import Model
from smallprint.model.loading import CachingScorer, load_scorer
from smallprint.model.second_stage.scorer import SecondStageScorer


def load_search(
    model: Model,
    catalogue: Catalogue,
    cores: int | None = None,
    build_folder: Path | None = None,
    *,
    cache_scores: bool = False,
) -> Search:
    scorer = load_scorer(model, cores, build_folder)
    first = FirstStageSearch(CachingScorer(scorer) if cache_scores else scorer)
    if stage := model.manifest.second_stage:
        return SearchInContext(first, SecondStageScorer(model, stage, build_folder, cores))
    if model.manifest.languages:
        ratings = [catalogue[id].rating if id in catalogue else "neutral" for id in scorer.case_ids]
        return StatementSearch(first, ratings)
    return first
