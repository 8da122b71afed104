"""Facts that are a period, an age, a sum, a place or a date."""

from smallprint.analysis.facts.statement import Extractor

EXTRACTORS: tuple[Extractor, ...] = ()
