"""The types of data, and where a sentence names them."""

from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.practices.english import collecting, data_types
from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of

_DPV = "https://w3id.org/dpv/pd#"
# Each type's nearest term among the personal data of the W3C Data Privacy Vocabulary 2.0.
DPV_TERMS = {
    "name": f"{_DPV}Name",
    "email": f"{_DPV}EmailAddress",
    "phone": f"{_DPV}TelephoneNumber",
    "address": f"{_DPV}PhysicalAddress",
    "age": f"{_DPV}Age",
    "gender": f"{_DPV}Gender",
    "government_id": f"{_DPV}OfficialID",
    "payment": f"{_DPV}FinancialAccount",
    "purchases": f"{_DPV}Purchase",
    "precise_location": f"{_DPV}GPSCoordinate",
    "approximate_location": f"{_DPV}Location",
    "ip_address": f"{_DPV}IPAddress",
    "device_id": f"{_DPV}DeviceBased",
    "usage": f"{_DPV}Behavioral",
    "contacts": f"{_DPV}SocialNetwork",
    "messages": f"{_DPV}Communication",
    "photos": f"{_DPV}Picture",
    "voice": f"{_DPV}VoiceCommunicationRecording",
    "biometrics": f"{_DPV}Biometric",
    "health": f"{_DPV}MedicalHealth",
}

_NAMES = Phrases(
    {
        **{(kind, "listed"): names for kind, names in data_types.NAMES_IF_LISTED.items()},
        **{(kind, "owned"): names for kind, names in data_types.NAMES_IF_OWNED.items()},
        **{(kind, "anywhere"): names for kind, names in data_types.NAMES.items()},
        ("", "anywhere"): data_types.OTHER_DATA,
        ("", "never"): data_types.LOOKALIKES,
    }
)
_LONGEST_ITEM_WORDS = 5


def types_named(words: Sequence[str], *, lead_in: str | None) -> Iterator[Mark[str]]:
    """Yield each type of data that the words name. `lead_in` is None outside a list or table."""
    marks = [mark for mark in _NAMES.find(words) if mark.tag[1] != "never"]
    if not marks:
        return
    plain = [mark for mark in marks if mark.tag[1] == "anywhere" or _is_owned(words, mark)]
    listed = [mark for mark in marks if mark not in plain and _is_listed(words, mark)]
    could_be_data = [mark for mark in listed if mark.tag[1] == "owned"]
    is_alone = lead_in is not None and len(words) <= _LONGEST_ITEM_WORDS
    is_announced = could_be_data and says_collect([*words_of(lead_in or ""), *words])
    is_a_list_of_data = plain or is_alone or is_announced or len(could_be_data) > 1
    if is_a_list_of_data:
        yield from (Mark(tag[0], start, end) for tag, start, end in plain + listed if tag[0])


def says_collect(words: Sequence[str]) -> bool:
    return not collecting.PLAINEST_VERBS.isdisjoint(words)


def _is_owned(words: Sequence[str], mark: Mark[tuple[str, str]]) -> bool:
    return (
        mark.tag[1] == "owned"
        and mark.start > 0
        and words[mark.start - 1] in collecting.OWNERS
        and (mark.end == len(words) or words[mark.end] in collecting.AFTER_A_NOUN)
    )


def _is_listed(words: Sequence[str], mark: Mark[tuple[str, str]]) -> bool:
    opens = mark.start == 0 or words[mark.start - 1] in collecting.BEFORE_AN_ITEM
    if mark.end == len(words):
        return opens
    return opens and words[mark.end] in collecting.AFTER_AN_ITEM
