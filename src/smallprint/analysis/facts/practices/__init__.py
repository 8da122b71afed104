"""Facts about what a service does with data."""

from smallprint.analysis.facts.statement import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
