"""The version of the extractors, by which a store knows that its Facts are out of date."""

from smallprint.text import PIPELINE_VERSION

# Raise this whenever the same sentences could give different Facts.
_RULES_VERSION = 5

FACTS_VERSION = f"{PIPELINE_VERSION}.{_RULES_VERSION}"
