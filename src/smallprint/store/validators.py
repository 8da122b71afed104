"""Keep with each text what lets its server say that it has not changed."""

from collections.abc import Sequence

import msgspec

from smallprint.batching import batches
from smallprint.fetching.validators import Validators
from smallprint.store.models import Document, TextVersion


def keep_validators(version: TextVersion, validators: Validators | None) -> None:
    stored = msgspec.json.encode(validators).decode() if validators else None
    if stored != version.validators:
        version.validators = stored
        version.save(update_fields=["validators"])


def validators_of(documents: Sequence[Document]) -> dict[int, Validators]:
    """Return the validators of the Documents' present texts, by the Documents' keys."""
    versions = (document.current_id for document in documents if document.current_id)
    return {
        document: msgspec.json.decode(stored, type=Validators)
        for batch in batches(versions, 500)
        for document, stored in TextVersion.objects.filter(pk__in=batch).values_list(
            "document", "validators"
        )
        if stored
    }
