from typing import Any

from django.db import migrations, models


def keep_approved_points_approved(apps: Any, editor: object) -> None:
    """The approvals that an approved Point has were enough, whatever the rules ask now."""
    approvals = apps.get_model("store", "Verdict").objects.filter(approves=True)
    own = approvals.filter(point=models.OuterRef("point")).values("point")
    approvals.filter(point__status__in=("approved", "approved-not-found")).update(
        approvals_needed=models.Subquery(own.annotate(n=models.Count("*")).values("n"))
    )


class Migration(migrations.Migration):
    dependencies = [("store", "0007_contexts_and_runners_up")]

    operations = [
        migrations.AddField(
            model_name="triage",
            name="former_position",
            field=models.FloatField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="verdict",
            name="approvals_needed",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="verdict",
            name="replaces",
            field=models.CharField(
                choices=[
                    ("machine approval", "Machine Approval"),
                    ("sampled machine approval", "Sampled Machine Approval"),
                ],
                max_length=30,
                null=True,
            ),
        ),
        migrations.RunPython(keep_approved_points_approved, migrations.RunPython.noop),
    ]
