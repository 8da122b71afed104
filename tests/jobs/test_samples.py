import pytest

from smallprint.errors import StoreError
from smallprint.jobs.refreshing import refreshable
from smallprint.jobs.samples import add_samples
from smallprint.store.models import Document, Point, Review, Service


def test_the_demo_leaves_points_to_review(sqlite_store, smallprint):
    add_samples()
    # One document shows that the model reads them, in a sixth of the time.
    Document.objects.exclude(service__name="Tunefathom").update(status="deleted")
    result = smallprint("demo")
    assert result.returncode == 0
    assert "already here" in result.stderr
    assert "smallprint user add NAME" in result.stderr
    assert set(Point.objects.values_list("status", flat=True)) == {"pending"}
    assert not Review.objects.exclude(reviewer=None).exists()


def test_samples_are_added_once_and_never_refreshed(store):
    assert [add_samples(), add_samples()] == [5, 0]
    assert Service.objects.filter(rank__isnull=False).count() == 5
    assert Document.objects.count() == 6
    assert refreshable([]) == []


def test_a_store_in_use_is_refused(sqlite_store, load):
    load()
    with pytest.raises(StoreError, match="Set SMALLPRINT_HOME"):
        add_samples()
    assert Service.objects.count() == 1
