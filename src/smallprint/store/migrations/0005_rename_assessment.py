from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("store", "0004_earlier_changes")]

    operations = [migrations.RenameModel(old_name="Assessment", new_name="Audit")]
