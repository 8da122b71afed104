"""Facts that are a period, an age, a sum, a place or a date."""

from smallprint.analysis.facts.provisions.deadlines import deadlines
from smallprint.analysis.facts.provisions.governing_law import governing_law
from smallprint.analysis.facts.provisions.liability_cap import liability_cap
from smallprint.analysis.facts.provisions.minimum_age import minimum_age
from smallprint.analysis.facts.provisions.retention import retention
from smallprint.analysis.facts.provisions.updated import updated
from smallprint.analysis.facts.statement import Extractor

EXTRACTORS: tuple[Extractor, ...] = (
    retention,
    minimum_age,
    governing_law,
    deadlines,
    liability_cap,
    updated,
)
