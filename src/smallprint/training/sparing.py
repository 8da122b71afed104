"""Spare some training services for measuring rare Cases, of which validation has too few."""

import hashlib
from collections.abc import Set
from dataclasses import replace

from smallprint.training.corpus import Corpus


def spare_services(training: Corpus) -> tuple[Corpus, Corpus]:
    """Return the services to fit on, and the spared: half of those with no approved Point."""
    approved = {point.service_id for point in training.points if point.verdict == "approved"}
    spared = {
        id
        for id in training.services.keys() - approved
        if hashlib.sha256(f"spare:{id}".encode()).digest()[0] < 128
    }
    return _without(training, spared), _only(training, spared)


def _without(corpus: Corpus, services: Set[int]) -> Corpus:
    kept = _only(corpus, corpus.services.keys() - services)
    # A loose quote may have no service.
    return replace(kept, quotes=[q for q in corpus.quotes if q.service_id not in services])


def _only(corpus: Corpus, services: Set[int]) -> Corpus:
    return replace(
        corpus,
        services={id: service for id, service in corpus.services.items() if id in services},
        documents={id: d for id, d in corpus.documents.items() if d.service_id in services},
        points=[mark for mark in corpus.points if mark.service_id in services],
        judgments=[mark for mark in corpus.judgments if mark.service_id in services],
        quotes=[mark for mark in corpus.quotes if mark.service_id in services],
    )
