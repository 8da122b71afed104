import django.db.models.deletion
from django.db import migrations, models

import smallprint.store.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0002_review"),
    ]

    operations = [
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "point",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="store.point",
                    ),
                ),
                ("stamp", models.CharField(max_length=32)),
                ("model", models.CharField(max_length=100)),
                ("score", models.FloatField(null=True)),
                ("threshold", models.FloatField(null=True)),
                ("doubt", models.FloatField(db_index=True, null=True)),
                ("better_case", models.IntegerField(null=True)),
                ("trained_on", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="AutoApproval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("enabled", models.BooleanField(default=False)),
                ("min_score", models.FloatField(default=0.99)),
                ("min_precision", models.FloatField(default=0.9)),
                ("tried", models.JSONField(default=list)),
                ("tried_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AlterField(
            model_name="point",
            name="status",
            field=models.CharField(
                choices=[
                    ("approved", "Approved"),
                    ("pending", "Pending"),
                    ("declined", "Declined"),
                    ("draft", "Draft"),
                    ("changes-requested", "Changes Requested"),
                    ("approved-not-found", "Approved Not Found"),
                    ("pending-not-found", "Pending Not Found"),
                    ("deleted", "Deleted"),
                    ("disputed", "Disputed"),
                    ("machine-approved", "Machine Approved"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("summary", smallprint.store.models.fields.AnyText()),
                ("notable", models.BooleanField()),
                (
                    "service",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="store.service",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TextChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField()),
                (
                    "after",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="store.textversion",
                    ),
                ),
                (
                    "before",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="store.textversion",
                    ),
                ),
                (
                    "change",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="text_changes",
                        to="store.change",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="text_changes",
                        to="store.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Triage",
            fields=[
                (
                    "point",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="store.point",
                    ),
                ),
                ("position", models.FloatField()),
                ("chance", models.FloatField()),
                (
                    "duplicate_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="repeats",
                        to="store.point",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["notable", "created_at"], name="notable_changes"),
        ),
        migrations.AddIndex(
            model_name="triage",
            index=models.Index(fields=["position", "point"], name="triaged_queue"),
        ),
    ]
