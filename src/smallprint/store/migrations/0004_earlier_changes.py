from itertools import groupby, pairwise
from typing import Any

from django.db import migrations


def note_earlier_changes(apps: Any, editor: object) -> None:
    """Texts were already kept, so each one after a Document's first is a change to compare."""
    text_change, changes = apps.get_model("store", "TextChange"), []
    versions = apps.get_model("store", "TextVersion").objects.order_by("document", "created_at")
    rows = versions.values_list(
        "document", "document__current", "document__updated_at", "pk", "created_at"
    )
    for (document, current, updated), own in groupby(rows, lambda row: row[:3]):
        texts = [row[3:] for row in own]
        if current and current != texts[-1][0]:  # An earlier text came back.
            texts.append((current, max(filter(None, (updated, texts[-1][1])))))
        changes += [
            text_change(document_id=document, before_id=before, after_id=after, created_at=when)
            for (before, _), (after, when) in pairwise(texts)
        ]
    text_change.objects.bulk_create(sorted(changes, key=lambda c: c.created_at), batch_size=1_000)


class Migration(migrations.Migration):
    dependencies = [("store", "0003_changes_and_assessments")]
    operations = [migrations.RunPython(note_earlier_changes, migrations.RunPython.noop)]
