import django.db.models.deletion
from django.db import migrations, models

import smallprint.store.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0008_verdicts_and_former_places"),
    ]

    operations = [
        migrations.CreateModel(
            name="Amendment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("column", models.CharField(max_length=20)),
                ("before", smallprint.store.models.fields.AnyText(null=True)),
                ("after", smallprint.store.models.fields.AnyText(null=True)),
                ("curator", smallprint.store.models.fields.AnyText()),
                ("created_at", models.DateTimeField()),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="amendments",
                        to="store.document",
                    ),
                ),
                (
                    "service",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="amendments",
                        to="store.service",
                    ),
                ),
            ],
        ),
    ]
