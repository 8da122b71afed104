from django.db import migrations, models

import smallprint.store.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0006_probabilities"),
    ]

    operations = [
        migrations.AddField(
            model_name="point",
            name="context_start",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="point",
            name="heading",
            field=smallprint.store.models.fields.AnyText(default=""),
        ),
        migrations.AddField(
            model_name="point",
            name="lead_in",
            field=smallprint.store.models.fields.AnyText(default=""),
        ),
        migrations.AddField(
            model_name="record",
            name="runners_up",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="textchange",
            name="model",
            field=models.CharField(default="", max_length=100),
        ),
        migrations.AddField(
            model_name="textchange",
            name="spans",
            field=models.JSONField(default=dict),
        ),
    ]
