from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("store", "0011_alerts"),
    ]

    operations = [
        migrations.AddField(
            model_name="textversion",
            name="language",
            field=models.CharField(default="en", max_length=8),
        ),
    ]
