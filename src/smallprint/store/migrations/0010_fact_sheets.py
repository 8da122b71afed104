import django.db.models.deletion
from django.db import migrations, models

import smallprint.store.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0009_amendments"),
    ]

    operations = [
        migrations.CreateModel(
            name="FactSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("facts_version", models.CharField(max_length=20)),
                ("facts", smallprint.store.models.fields.AnyText()),
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="fact_sheet",
                        to="store.textversion",
                    ),
                ),
            ],
        ),
    ]
