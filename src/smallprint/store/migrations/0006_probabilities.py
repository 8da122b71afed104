import json
from typing import Any

from django.db import migrations, models


def unlist_unsure_changes(apps: Any, editor: object) -> None:
    """A change is now notable only if a finding in it is shown, which meant likely or strong."""
    changes = apps.get_model("store", "Change").objects
    for key in list(changes.filter(notable=True).values_list("pk", flat=True)):
        summary = json.loads(changes.get(pk=key).summary)
        findings = [*summary.get("added", ()), *summary.get("removed", ())]
        findings += [each[side] for each in summary.get("reworded", ()) for side in ("old", "new")]
        if not any(f.get("shown", f["level"] in ("likely", "strong")) for f in findings):
            changes.filter(pk=key).update(notable=False)


class Migration(migrations.Migration):
    dependencies = [("store", "0005_rename_assessment")]

    operations = [
        migrations.AddField(
            model_name="audit", name="probability", field=models.FloatField(null=True)
        ),
        migrations.RunPython(unlist_unsure_changes, migrations.RunPython.noop),
    ]
