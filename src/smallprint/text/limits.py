"""Limits on the size of one document. The longest real policies exceed 1,000,000 characters."""

from smallprint.text.content import RefusedError

MAX_BYTES = 50_000_000
MAX_HTML_BYTES = 20_000_000
MAX_TEXT_BYTES = 8_000_000
MAX_CHARACTERS = 2_000_000
MAX_SENTENCES = 30_000
MAX_PAGES = 1_500
MAX_PARTS = 25
MAX_TAGS = 400_000
MAX_NESTING = 2_000
MAX_ATTRIBUTES = 1_000
MAX_UNZIPPED_BYTES = 20_000_000
MAX_RTF_CODES = 1_500_000


def enforce(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise RefusedError(
            "too_large",
            f"The limit is {limit:,} {unit}. Save the policy's text alone, or split it into "
            "smaller files, and give those.",
        )
