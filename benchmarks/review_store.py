"""Fill the store with made-up rows at ToS;DR's scale. Import it once the store is open."""

import random
from pathlib import Path

from django.db import connection

from smallprint.batching import batches
from smallprint.cases import load_catalogue
from smallprint.store.missing_cases import add_missing_cases
from smallprint.store.models import Document, Point, Service
from smallprint.store.quote_contexts import save_contexts
from smallprint.store.texts import keep_version, make_current
from smallprint.store.writing import writing
from smallprint.text.sentences import split_sentences

SERVICES, POINTS = 10_000, 300_000
STATUSES = {"pending": 239, "approved": 37, "declined": 24}
EXAMPLES = Path(__file__).parents[1] / "examples"


def fill() -> None:
    text = "\n\n".join(path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir()))
    sentences, cases, chance = split_sentences(text), list(load_catalogue()), random.Random(0)

    def point(id: int) -> Point:
        document, sentence = chance.choice(documents), chance.choice(sentences)
        return Point(
            public_id=id,
            service_id=document.service_id,
            document_id=document.pk,
            case_id=chance.choice(cases),
            status=chance.choices(list(STATUSES), list(STATUSES.values()))[0],
            quote_text=text[sentence.start : sentence.end],
            start=sentence.start,
            end=sentence.end,
            ml_score=chance.random(),
        )

    with writing():
        add_missing_cases(cases, load_catalogue())
        services = Service.objects.bulk_create(
            Service(public_id=id, name=f"Service {id}", url=f"s{id}.example", rank=id)
            for id in range(1, SERVICES + 1)
        )
        documents = Document.objects.bulk_create(
            Document(public_id=service.public_id, service=service) for service in services
        )
        for document in documents:
            make_current(document, keep_version(document, text))
        for ids in batches(range(1, POINTS + 1), 5_000):
            Point.objects.bulk_create(map(point, ids))
    save_contexts(Document.objects.all())
    if connection.vendor == "postgresql":
        # PostgreSQL's autovacuum would do this within a minute.
        connection.cursor().execute("ANALYZE")
