"""Load the search that a model's manifest asks for."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from smallprint.analysis.search import FirstStageSearch, Search
from smallprint.analysis.second_stage import SearchInContext
from smallprint.analysis.statements import StatementSearch
from smallprint.cases import Catalogue
from smallprint.errors import ModelError
from smallprint.model.folder import Model
from smallprint.model.loading import CachingScorer, load_scorer
from smallprint.model.second_stage.scorer import SecondStageScorer

# A download can take long to fail, and would otherwise be tried again for every document.
_SECONDS_BEFORE_RETRYING = 60


class LazySearch:
    """Each model has its own lock, so that English is read while another model is downloaded."""

    def __init__(self, load: Callable[[], Search]) -> None:
        self._load, self._lock = load, threading.Lock()
        self._search: Search | None = None
        self._failure, self._retry_at = "", 0.0

    def get(self, *, retry_at_once: bool) -> Search:
        with self._lock:
            if self._search:
                return self._search
            if not retry_at_once and time.monotonic() < self._retry_at:
                raise ModelError(self._failure)
            try:
                self._search = self._load()
            except ModelError as error:
                self._failure = str(error)
                self._retry_at = time.monotonic() + _SECONDS_BEFORE_RETRYING
                raise
            return self._search


def load_search(
    model: Model,
    catalogue: Catalogue,
    cores: int | None = None,
    build_folder: Path | None = None,
    *,
    cache_scores: bool = False,
) -> Search:
    scorer = load_scorer(model, cores, build_folder)
    # A per-Case scorer fills only the cells that are wanted, so its rows cannot be reused.
    cache_scores &= model.manifest.scorer == "joint"
    first = FirstStageSearch(CachingScorer(scorer) if cache_scores else scorer)
    if stage := model.manifest.second_stage:
        second = SecondStageScorer(model, stage, build_folder, cores, cache_readings=cache_scores)
        return SearchInContext(first, second)
    if model.manifest.languages:
        ratings = [catalogue[id].rating if id in catalogue else "neutral" for id in scorer.case_ids]
        return StatementSearch(first, ratings)
    return first
