"""Facts for people: grouped by kind under a label, with each value in plain English."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from smallprint.analysis.facts.provisions.places import place_name
from smallprint.report import Fact, FactKind

FACT_LABELS: dict[FactKind, str] = {
    "data_collected": "Data collected",
    "data_not_collected": "Data not collected",
    "recipient": "Data shared with",
    "retention": "Data kept for",
    "ai_training": "Trains AI on your data",
    "minimum_age": "Minimum age",
    "governing_law": "Governing law",
    "arbitration_opt_out": "Time to opt out of arbitration",
    "time_to_sue": "Time to bring a claim",
    "liability_cap": "Liability cap",
    "privacy_contact": "Privacy contact",
    "updated": "Last updated",
}
_SENSITIVE_FIRST = """
    biometrics health government_id precise_location messages contacts voice photos payment
    purchases name email phone address age gender approximate_location ip_address device_id usage
""".split()
# The other types of data read well once their underscores are spaces.
_DATA_TYPES = {
    "email": "email address",
    "phone": "phone number",
    "address": "postal address",
    "age": "age or date of birth",
    "government_id": "government ID",
    "payment": "payment details",
    "purchases": "purchase history",
    "ip_address": "IP address",
    "device_id": "device identifiers",
    "usage": "usage data",
    "photos": "photos or videos",
    "voice": "voice or audio",
    "health": "health data",
}
_AI_TRAINING = {"opt_out": "yes, unless you opt out", "opt_in": "only if you opt in"}
_UNITS = {"PY": "year", "PM": "month", "PW": "week", "PD": "day", "PTH": "hour", "PTM": "minute"}
_DURATION = re.compile(r"(PT?)(\d+(?:\.\d+)?)([A-Z])")
_SUM = re.compile(r"(\d{1,15})(\.\d+)? ([A-Z]{3})")
# The standard library's names would follow the machine's locale.
_MONTHS = (
    "January February March April May June July August September October November December"
).split()


def value_in_words(kind: FactKind, value: str | int) -> str:
    """Return "30 days" for P30D, and so on. A value of an unknown form comes back as it is."""
    return _WORDINGS.get(kind, str)(str(value))


def fact_in_words(fact: Fact) -> str:
    """Return the value, with what it covers if that is known: "30 days (server logs)"."""
    value = value_in_words(fact.kind, fact.value)
    return f"{value} ({fact.subject})" if fact.subject else value


def distinct_by_kind(facts: Sequence[Fact]) -> dict[FactKind, list[Fact]]:
    """Return every kind with its values, each once.

    A value that says what it covers stands for the same value without.
    """
    explained = {(fact.kind, fact.value) for fact in facts if fact.subject}
    groups: dict[FactKind, dict[str, Fact]] = {kind: {} for kind in FACT_LABELS}
    for fact in sorted(facts, key=_precedence):
        if fact.subject or (fact.kind, fact.value) not in explained:
            groups[fact.kind].setdefault(fact_in_words(fact).casefold(), fact)
    return {kind: list(group.values()) for kind, group in groups.items()}


def _precedence(fact: Fact) -> tuple[int, bool]:
    order = [*_SENSITIVE_FIRST, fact.value]
    return order.index(fact.value), not fact.subject


def _data_type(value: str) -> str:
    return _DATA_TYPES.get(value, value.replace("_", " "))


def _duration(value: str) -> str:
    parts = _DURATION.fullmatch(value)
    if not parts or not (unit := _UNITS.get(parts[1] + parts[3])):
        return value
    return f"{parts[2]} {unit}" + ("" if parts[2] == "1" else "s")


def _sum(value: str) -> str:
    parts = _SUM.fullmatch(value)
    return f"{int(parts[1]):,}{parts[2] or ''} {parts[3]}" if parts else value


def _date(value: str) -> str:
    has_day = value.count("-") == 2
    try:
        day = date.fromisoformat(value if has_day else f"{value}-01")
    except ValueError:
        return value
    month = f"{_MONTHS[day.month - 1]} {day.year}"
    return f"{day.day} {month}" if has_day else month


_WORDINGS: dict[FactKind, Callable[[str], str]] = {
    "data_collected": _data_type,
    "data_not_collected": _data_type,
    "retention": _duration,
    "ai_training": lambda value: _AI_TRAINING.get(value, value),
    "governing_law": place_name,
    "arbitration_opt_out": _duration,
    "time_to_sue": _duration,
    "liability_cap": _sum,
    "updated": _date,
}
