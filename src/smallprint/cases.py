"""The catalogue of Cases: the yes/no statements that a policy can prove about a service."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Literal

Rating = Literal["blocker", "bad", "neutral", "good"]
RATINGS_WORST_FIRST: tuple[Rating, ...] = ("blocker", "bad", "neutral", "good")

# No quote can prove these Cases: missing documents, unencrypted traffic and short terms.
UNQUOTABLE = frozenset({386, 491, 515})
# Among the Cases that move a grade, only this one is about a narrow group: it is on COPPA.
ABOUT_CHILDREN = 518

# A Case, and the Cases that cannot be true of the same service. ToS;DR keeps no such list.
_CONTRADICTIONS = {
    119: (120,),  # feedback on changes is invited
    121: (122, 123, 124),  # terms change without notice
    143: (495,),  # personal use only
    150: (389,),  # no scraping
    162: (161, 398),  # no refunds
    164: (165,),  # government requests without notice
    166: (296, 311),  # data shared with non-essential third parties
    170: (172,),  # you can leave at any time
    175: (394, 479),  # you can delete your content
    178: (177, 501),  # logs kept indefinitely
    182: (390,),  # they own your suggestions
    185: (196,),  # data used for many purposes
    192: (399,),  # IP addresses are not tracked
    193: (396,),  # data is not sold
    201: (204, 206),  # accounts closed without notice or reason
    215: (213, 214),  # pseudonyms are allowed
    218: (129, 233, 307, 323, 478),  # you are not tracked
    223: (224,),  # you can opt out of promotions
    230: (320,),  # an account is required
    233: (383,),  # Do Not Track is ignored
    239: (372,),  # private messages can be read
    241: (242,),  # privacy-friendly courts
    277: (403,),  # consent to changes is not assumed
    311: (188, 396),  # data is not shared
    335: (339,),  # no forced arbitration
    374: (516,),  # cookies do not identify you
    381: (307, 325),  # no third-party analytics
    392: (373, 400),  # no location data
    411: (488,),  # data kept where privacy law is weak
    480: (504,),  # no automated decisions
    498: (128,),  # no third-party advertising
}


@dataclass(frozen=True, slots=True)
class Case:
    id: int
    title: str
    explanation: str
    rating: Rating
    weight: int
    topic_id: int
    topic: str
    opposites: frozenset[int]


Catalogue = Mapping[int, Case]


@cache
def load_catalogue() -> Catalogue:
    """Return the live Cases by ToS;DR's id.

    Only entry points call this. Other code receives the catalogue as an argument.
    """
    data = json.loads(files("smallprint").joinpath("data/cases.json").read_bytes())
    topics = {topic["id"]: topic["title"] for topic in data["topics"]}
    return MappingProxyType(
        {
            row["id"]: Case(**row, topic=topics[row["topic_id"]], opposites=_opposites(row["id"]))
            for row in data["cases"]
        }
    )


def _opposites(case_id: int) -> frozenset[int]:
    named_by = (other for other, opposites in _CONTRADICTIONS.items() if case_id in opposites)
    return frozenset((*_CONTRADICTIONS.get(case_id, ()), *named_by))
