"""Invented services, so that a newcomer has something to review."""

from importlib.resources import files

from smallprint.errors import StoreError
from smallprint.fetching.sources import Reading
from smallprint.jobs.adding import add_service
from smallprint.jobs.versions import take_reading
from smallprint.store.models import Service
from smallprint.store.writing import writing
from smallprint.text.reading import read_text

# Each one's name, rank and kinds of document.
SAMPLES = {
    "clipjar.example": ("Clipjar", 140, ("terms", "privacy")),
    "parcelwick.example": ("Parcelwick", 2_300, ("terms",)),
    "stridelark.example": ("Stridelark", 8_750, ("privacy",)),
    "tunefathom.example": ("Tunefathom", 31_000, ("terms",)),
    "mossleaf.example": ("Mossleaf Notes", 96_400, ("privacy",)),
}
# First editions lack the paragraphs with these words, so that there is a history to show.
_ADDED_LATER = "moral rights"


def add_samples() -> int:
    """Add the missing samples, and return their number.

    Raises `StoreError` if the store has any other Service.
    """
    with writing():
        present = set(Service.objects.values_list("url", flat=True))
        if present - SAMPLES.keys():
            raise StoreError(
                "This store has services of its own, so the samples were not added. "
                "Set SMALLPRINT_HOME to a new folder, with SMALLPRINT_DATABASE_URL unset."
            )
        missing = [domain for domain in SAMPLES if domain not in present]
        for domain in missing:
            name, rank, kinds = SAMPLES[domain]
            editions = [_reading(domain, kind, _ADDED_LATER) for kind in kinds]
            service, _ = add_service(name, editions, [domain])
            for kind, document in zip(kinds, service.documents.order_by("pk"), strict=True):
                take_reading(document, _reading(domain, kind), watched=False)
            service.rank = rank
            service.save()
    return len(missing)


def _reading(domain: str, kind: str, without: str | None = None) -> Reading:
    """Read a sample. It is given neither a path nor a URL, so that `refresh` skips it."""
    name = f"{domain.removesuffix('.example')}-{kind}.md"
    text = files("smallprint").joinpath("data", "samples", name).read_text("utf-8")
    if without:
        text = "".join(line for line in text.splitlines(keepends=True) if without not in line)
    return Reading(read_text(text, name), kind=kind)
