import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.comparison
from django.db import migrations, models

import smallprint.store.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(unique=True)),
                ("pending", models.IntegerField()),
                ("services", models.IntegerField()),
                ("graded", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ReviewRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("blocker", models.PositiveSmallIntegerField(default=1)),
                ("bad", models.PositiveSmallIntegerField(default=1)),
                ("neutral", models.PositiveSmallIntegerField(default=1)),
                ("good", models.PositiveSmallIntegerField(default=1)),
                ("second_look_percent", models.PositiveSmallIntegerField(default=10)),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reviewer", smallprint.store.models.fields.AnyText()),
                ("approves", models.BooleanField()),
                (
                    "reason",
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
            ],
        ),
        migrations.RemoveIndex(
            model_name="point",
            name="point_by_score",
        ),
        migrations.AddField(
            model_name="document",
            name="guarded",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="point",
            name="author",
            field=smallprint.store.models.fields.AnyText(null=True),
        ),
        migrations.AddField(
            model_name="point",
            name="disputed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="point",
            name="position",
            field=models.GeneratedField(
                db_persist=True,
                expression=django.db.models.expressions.CombinedExpression(
                    django.db.models.functions.comparison.Coalesce("ml_score", -1.0),
                    "*",
                    models.Value(-1),
                ),
                output_field=models.FloatField(),
            ),
        ),
        migrations.AddField(
            model_name="point",
            name="revision",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="point",
            name="second_look",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="review",
            name="detail",
            field=smallprint.store.models.fields.AnyText(null=True),
        ),
        migrations.AddField(
            model_name="service",
            name="marked_by",
            field=smallprint.store.models.fields.AnyText(null=True),
        ),
        migrations.AddField(
            model_name="service",
            name="rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="point",
            name="service",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="points",
                to="store.service",
            ),
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(fields=["status", "position", "id", "case"], name="queue"),
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(fields=["status", "case", "position", "id"], name="queue_by_case"),
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(
                fields=["service", "status", "position", "id"], name="queue_by_service"
            ),
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(fields=["second_look", "position", "id"], name="second_looks"),
        ),
        migrations.AddIndex(
            model_name="point",
            index=models.Index(fields=["disputed", "updated_at"], name="disputes"),
        ),
        migrations.AddField(
            model_name="verdict",
            name="point",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="verdicts",
                to="store.point",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(fields=("point", "reviewer"), name="one_verdict"),
        ),
    ]
