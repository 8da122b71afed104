"""Facts in languages other than English, by plain rules whose words are in `text/languages/`."""

from smallprint.analysis.facts.other_languages.collecting import data_collected
from smallprint.analysis.facts.other_languages.minimum_age import minimum_age
from smallprint.analysis.facts.other_languages.retention import retention
from smallprint.analysis.facts.other_languages.updated import updated
from smallprint.analysis.facts.statement import Extractor
from smallprint.report import FactKind

EXTRACTORS: dict[FactKind, Extractor] = {
    "data_collected": data_collected,
    "retention": retention,
    "minimum_age": minimum_age,
    "updated": updated,
}
