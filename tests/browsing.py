"""What the tests that review Points in a browser share."""

import re

from playwright.sync_api import expect
from servers import wait_until

from smallprint.store.models import Point

# The usual five seconds can run out on a busy machine.
expect.set_options(timeout=30_000)

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def showing(page, id):
    expect(page).to_have_url(re.compile(f"/review/points/{id}/"))


def stored(*expected):
    rows = Point.objects.order_by("public_id").values_list("decline_reason", "status")
    wait_until(lambda: tuple(reason or status for reason, status in rows.all()) == expected, 30)
