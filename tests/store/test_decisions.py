import pytest
from sample_corpus import point

from smallprint.errors import StoreError
from smallprint.store.models import Reason
from smallprint.store.review import decisions


def test_decisions_add_to_the_history_and_never_overwrite(store, load):
    load(points=[point(1, "pending")])
    decisions.decline(1, "first", Reason.DUPLICATE)
    with pytest.raises(StoreError, match="awaits no decision"):
        decisions.approve(1, "second")
    with pytest.raises(StoreError, match="no decision of yours"):
        decisions.undo(1, "second")
    assert decisions.undo(1, "first").decline_reason is None
    history = decisions.approve(1, "second").reviews.order_by("pk")
    assert [(review.reviewer, review.status_after) for review in history] == [
        ("first", "declined"),
        ("first", "pending"),
        ("second", "approved"),
    ]
