"""Facts about what a service does with data."""

from smallprint.analysis.facts.practices.ai_training import ai_training
from smallprint.analysis.facts.practices.collecting import data_collected
from smallprint.analysis.facts.practices.contact import privacy_contacts
from smallprint.analysis.facts.practices.recipients import recipients
from smallprint.analysis.facts.statement import Extractor

EXTRACTORS: tuple[Extractor, ...] = (data_collected, ai_training, recipients, privacy_contacts)
