"""The catalogue of Cases: the yes/no statements that a policy can prove about a service."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any, Literal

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

# Cases that tell a reader much the same thing, so that a summary gives only one of each group.
_SYNONYMS = (
    (127, 128, 129, 307, 323, 325, 516),  # cookies and pixels track you
    (387, 395),  # your browsing is recorded
    (216, 220, 336, 487),  # your data is used to advertise to you
    (166, 188, 208),  # your data goes to third parties
    (185, 376),  # much data, for many uses
    (373, 400),  # your location is gathered
    (187, 411),  # your data goes abroad
    (174, 178, 304, 333),  # your data is kept
    (214, 409, 492),  # you must identify yourself
    (130, 134),  # the licence to your content is broad
    (117, 339),  # you cannot go to court
    (121, 403),  # the terms change without your agreement
    (218, 374, 381),  # you are not tracked
    (176, 177, 501),  # few logs are kept
    (296, 311),  # your data is not shared
    (337, 338),  # you can restrict the use of your data
    (140, 195),  # you can get at your data
    (170, 175),  # you can leave and take your content down
    (135, 183, 402),  # your content stays yours
    (165, 167, 305, 393),  # demands from authorities are checked
    (123, 124),  # you get notice of changes
    (204, 206),  # accounts are not closed abruptly
    (241, 488),  # stronger privacy laws apply
    (335, 517),  # you can go to court
    (171, 485),  # the software is free
    (227, 228, 297),  # you are told what happens to your data
    (481, 482, 483),  # privacy laws are followed
    (298, 320),  # you need no account
)

# A summary ranks Cases by their stakes, from 0 to 100. Those are ToS;DR's weights, except where
# these would put boilerplate above what costs or gives a user something.
_STAKES = {
    117: 80,  # no class actions
    157: 15,  # use may be capped
    171: 20,  # some features are open source
    186: 20,  # no liability for intruders
    193: 90,  # data is not sold
    197: 15,  # earlier terms can be read
    208: 30,  # many outside companies
    211: 10,  # surveys gather data
    227: 10,  # purposes are stated
    228: 10,  # the data collected is stated
    241: 25,  # privacy-friendly courts
    242: 20,  # courts where privacy law is weak
    289: 10,  # bugs may not be fixed
    297: 10,  # the means of collection are stated
    301: 10,  # the policy is reviewed
    302: 25,  # data is protected abroad
    304: 20,  # anonymised data is kept
    306: 15,  # cookies are listed
    339: 90,  # forced arbitration
    372: 100,  # end-to-end encryption
    396: 100,  # data is sold
    397: 80,  # biometrics
    400: 70,  # exact location
    505: 10,  # staff are trained
}

# ToS;DR rates these Cases good, but they are rules or warnings for users, not commitments to them.
NOT_COMMITMENTS = frozenset({131, 153, 209, 231, 313, 317, 332, 390, 444})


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
    synonyms: frozenset[int] = frozenset()
    # The estimated share of present-day services that have this Case, if that was measured.
    commonness: float | None = None

    @property
    def stakes(self) -> int:
        return _STAKES.get(self.id, self.weight)


Catalogue = Mapping[int, Case]


@cache
def load_catalogue() -> Catalogue:
    """Return the live Cases by ToS;DR's id.

    Only entry points call this. Other code receives the catalogue as an argument.
    """
    data, shares = _packaged("cases.json"), _packaged("commonness.json")["cases"]
    topics = {topic["id"]: topic["title"] for topic in data["topics"]}
    return MappingProxyType(
        {
            row["id"]: Case(
                **row,
                topic=topics[row["topic_id"]],
                opposites=_opposites(row["id"]),
                synonyms=_synonyms(row["id"]),
                commonness=shares.get(str(row["id"])),
            )
            for row in data["cases"]
        }
    )


def _packaged(name: str) -> Any:
    return json.loads(files("smallprint").joinpath(f"data/{name}").read_bytes())


def _synonyms(case_id: int) -> frozenset[int]:
    return frozenset(id for group in _SYNONYMS if case_id in group for id in group) - {case_id}


def _opposites(case_id: int) -> frozenset[int]:
    named_by = (other for other, opposites in _CONTRADICTIONS.items() if case_id in opposites)
    return frozenset((*_CONTRADICTIONS.get(case_id, ()), *named_by))
