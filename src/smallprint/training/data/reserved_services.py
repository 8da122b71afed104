"""Reserve some training services for measuring rare Cases, of which validation has too few."""

import hashlib
from collections.abc import Set
from dataclasses import replace

from smallprint.corpus.reading import Corpus


def reserve_services(training: Corpus, share: float) -> tuple[Corpus, Corpus]:
    """Return the services to fit on, and a reserved share of those with no approved Point."""
    approved = {point.service_id for point in training.points if point.status == "approved"}
    # Present-day policies are too few to do without.
    present_day = {d.service_id for d in training.documents.values() if d.present_day}
    reserved = {
        id
        for id in training.services.keys() - approved - present_day
        if hashlib.sha256(f"spare:{id}".encode()).digest()[0] < 256 * share
    }
    return _without(training, reserved), _only(training, reserved)


def _without(corpus: Corpus, services: Set[int]) -> Corpus:
    kept = _only(corpus, corpus.services.keys() - services)
    # A loose quote may have no service.
    return replace(kept, quotes=[q for q in corpus.quotes if q.service_id not in services])


def _only(corpus: Corpus, services: Set[int]) -> Corpus:
    return replace(
        corpus,
        services={id: service for id, service in corpus.services.items() if id in services},
        documents={id: d for id, d in corpus.documents.items() if d.service_id in services},
        points=[a for a in corpus.points if a.service_id in services],
        judgments=[a for a in corpus.judgments if a.service_id in services],
        quotes=[a for a in corpus.quotes if a.service_id in services],
    )
