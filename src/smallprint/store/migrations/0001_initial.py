import django.db.models.deletion
from django.db import migrations, models

import smallprint.store.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                ("created_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField(null=True)),
                ("extra", smallprint.store.models.fields.AnyText(default="")),
                ("imported", models.CharField(default="", max_length=32)),
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("title", smallprint.store.models.fields.AnyText(null=True)),
                ("description", smallprint.store.models.fields.AnyText(null=True)),
                ("classification", smallprint.store.models.fields.AnyText(null=True)),
                ("score", models.IntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField(null=True)),
                ("extra", smallprint.store.models.fields.AnyText(default="")),
                ("imported", models.CharField(default="", max_length=32)),
                ("public_id", models.IntegerField(unique=True)),
                ("name", smallprint.store.models.fields.AnyText(null=True)),
                ("url", smallprint.store.models.fields.AnyText(null=True)),
                ("status", smallprint.store.models.fields.AnyText(null=True)),
                ("text_version", smallprint.store.models.fields.AnyText(null=True)),
                ("imported_sha256", models.CharField(default="", max_length=64)),
                ("pulled", models.BooleanField(default=False)),
                ("path", smallprint.store.models.fields.AnyText(null=True)),
                ("checked_at", models.DateTimeField(null=True)),
                ("problem", smallprint.store.models.fields.AnyText(default="")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Service",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField(null=True)),
                ("extra", smallprint.store.models.fields.AnyText(default="")),
                ("imported", models.CharField(default="", max_length=32)),
                ("public_id", models.IntegerField(unique=True)),
                ("name", smallprint.store.models.fields.AnyText(null=True)),
                ("slug", smallprint.store.models.fields.AnyText(null=True)),
                ("url", smallprint.store.models.fields.AnyText(null=True)),
                ("rating", smallprint.store.models.fields.AnyText(null=True)),
                ("is_comprehensively_reviewed", models.BooleanField(default=False)),
                ("status", smallprint.store.models.fields.AnyText(null=True)),
                ("split", smallprint.store.models.fields.AnyText(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("created_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField(null=True)),
                ("extra", smallprint.store.models.fields.AnyText(default="")),
                ("imported", models.CharField(default="", max_length=32)),
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("title", smallprint.store.models.fields.AnyText(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("backend", smallprint.store.models.fields.AnyText()),
                ("name", smallprint.store.models.fields.AnyText()),
                ("value", models.JSONField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("backend", "name"), name="one_bookmark")
                ],
            },
        ),
        migrations.CreateModel(
            name="Point",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField(null=True)),
                ("extra", smallprint.store.models.fields.AnyText(default="")),
                ("imported", models.CharField(default="", max_length=32)),
                ("public_id", models.IntegerField(unique=True)),
                ("former_id", models.IntegerField(null=True, unique=True)),
                (
                    "status",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "decline_reason",
                    models.CharField(
                        choices=[
                            ("wrong", "Wrong"),
                            ("duplicate", "Duplicate"),
                            ("better quote elsewhere", "Better Quote"),
                        ],
                        max_length=30,
                        null=True,
                    ),
                ),
                ("decided_here", models.BooleanField(default=False)),
                ("quote_text", smallprint.store.models.fields.AnyText(null=True)),
                ("quote_start", models.IntegerField(null=True)),
                ("quote_end", models.IntegerField(null=True)),
                ("start", models.IntegerField(null=True)),
                ("end", models.IntegerField(null=True)),
                ("ml_score", models.FloatField(null=True)),
                ("docbot_version", smallprint.store.models.fields.AnyText(null=True)),
                ("level", models.CharField(max_length=10, null=True)),
                ("offer", models.CharField(max_length=32, null=True, unique=True)),
                (
                    "case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="points",
                        to="store.case",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="points",
                        to="store.document",
                    ),
                ),
                (
                    "service",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="points",
                        to="store.service",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.CharField(max_length=20)),
                ("status_before", models.CharField(max_length=20)),
                ("status_after", models.CharField(max_length=20)),
                ("reason", models.CharField(max_length=30, null=True)),
                ("reviewer", smallprint.store.models.fields.AnyText(null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "point",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to="store.point",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="service",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="documents",
                to="store.service",
            ),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("backend", smallprint.store.models.fields.AnyText()),
                ("confirmed", models.BooleanField(default=False)),
                ("attempted_at", models.DateTimeField()),
                (
                    "point",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="submissions",
                        to="store.point",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TextVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sha256", models.CharField(max_length=64)),
                ("extractor", smallprint.store.models.fields.AnyText(null=True)),
                ("created_at", models.DateTimeField()),
                ("url", smallprint.store.models.fields.AnyText(null=True)),
                ("text", smallprint.store.models.fields.AnyText(null=True)),
                ("original", models.BinaryField(null=True)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="store.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Examination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=100)),
                ("status", models.CharField(max_length=30)),
                ("message", smallprint.store.models.fields.AnyText(null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="examinations",
                        to="store.textversion",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="current",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="store.textversion",
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="topic",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cases",
                to="store.topic",
            ),
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("case_id", models.IntegerField()),
                ("off_limits", models.CharField(default="", max_length=16)),
                ("start", models.IntegerField(null=True)),
                ("end", models.IntegerField(null=True)),
                ("score", models.FloatField(null=True)),
                (
                    "examination",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="records",
                        to="store.examination",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("examination", "case_id", "off_limits"), name="one_record"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(fields=["document", "case"], name="point_by_document"),
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(fields=["status", "-ml_score"], name="point_by_score"),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("point", "backend"), name="one_submission"),
        ),
        migrations.AddConstraint(
            model_name="textversion",
            constraint=models.UniqueConstraint(fields=("document", "sha256"), name="one_text"),
        ),
        migrations.AddConstraint(
            model_name="examination",
            constraint=models.UniqueConstraint(fields=("version", "model"), name="one_examination"),
        ),
    ]
