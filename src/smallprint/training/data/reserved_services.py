"""Reserve some training services for measuring rare Cases, of which validation has too few."""

import hashlib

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
    return training.without(reserved), training.only(reserved)
