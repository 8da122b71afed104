from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import smallprint.store.models.fields
from smallprint.store.review.sites import sites_in


def fill_domains(apps: Any, editor: object) -> None:
    domain, services = apps.get_model("store", "Domain"), apps.get_model("store", "Service")
    domain.objects.bulk_create(
        (
            domain(service_id=service, host=site.host, path=site.path)
            for service, url in services.objects.order_by("pk").values_list("pk", "url")
            for site in sites_in(url)
        ),
        batch_size=1_000,
    )


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0012_text_languages"),
    ]

    operations = [
        migrations.AddField(
            model_name="textversion",
            name="validators",
            field=smallprint.store.models.fields.AnyText(null=True),
        ),
        migrations.CreateModel(
            name="CrawledSite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", smallprint.store.models.fields.AnyText(unique=True)),
                ("rank", models.IntegerField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("added", "added"),
                            ("incomplete", "added, but a policy could not be read"),
                            ("same_service", "the same service as another site"),
                            ("stored", "in the store already"),
                            ("parked", "parked"),
                            ("no_policy", "no policy found"),
                            ("unsupported_language", "in a language that is not read"),
                            ("needs_javascript", "needs JavaScript"),
                            ("unreadable", "unreadable or too large"),
                            ("disallowed", "disallowed by robots.txt"),
                            ("blocked", "blocked"),
                            ("rate_limited", "asked for a wait"),
                            ("not_public", "not a public address"),
                            ("unreachable", "unreachable"),
                            ("failed", "failed unexpectedly"),
                        ],
                        db_index=True,
                        max_length=24,
                    ),
                ),
                ("cause", smallprint.store.models.fields.AnyText(default="")),
                ("tries", models.IntegerField(default=0)),
                ("tried_at", models.DateTimeField()),
                ("retry_at", models.DateTimeField(null=True)),
                (
                    "service",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="crawled_sites",
                        to="store.service",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Domain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("host", smallprint.store.models.fields.AnyText(db_index=True)),
                ("path", smallprint.store.models.fields.AnyText(default="")),
                (
                    "service",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="domains",
                        to="store.service",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PolicyAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=32)),
                ("document_url", smallprint.store.models.fields.AnyText()),
                ("version_key", models.BigIntegerField()),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="addresses",
                        to="store.document",
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill_domains, migrations.RunPython.noop),
    ]
