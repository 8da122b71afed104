"""How English says whose law governs."""

from smallprint.analysis.facts.provisions.cues import Cue

KEYWORDS = ("law", "legislation")
LAW = Cue(r"(?:laws?|legislation)\b")
# What can stand between "laws" and a place, and between two places.
OF = Cue(
    r"(?: (?:and|or) (?:regulations|courts))?(?: (?:in force|in effect|applicable))? (?:of|in)"
    r"(?: and (?:applicable )?in)? "
)
BEFORE_A_PLACE = Cue(
    r"(?:(?:the|state|commonwealth|province|territory|federal|people's|republic|kingdom|grand"
    r"|duchy|emirate|federative|islamic|socialist|principality|mainland|of|u\.?s\.?(?= state)) )*"
)
NEXT_PLACE = Cue(r" (?:and|or)(?: of)? |, ")
BEFORE_LAW = Cue(r"(?:(?:state|substantive|internal|federal|national|domestic|material) )*$")

GOVERNED_BY = Cue(
    r"(?:governed|construed|interpreted|governing law|applicable law (?:is|shall|will)"
    r"|choice of law:|(?:terms|tos|eula|agreement|contract|conditions|disputes?|claims?"
    r"|relationship)\b.{0,100}\b(?:subject to|(?:determined|resolved|decided|regulated|controlled"
    r"|enforced|made) (?:\w+ )?(?:by|under|in accord\w+))|(?:arbitrator|court)s? (?:shall|will"
    r"|must) apply|law (?:that|which) (?:applies|governs))"
)
GOVERNS = Cue(
    r"(?:[^.;]|(?<=\b\w)\.){0,200}?\b(?:governs?\b(?! (?:the|our) (?:\w+ )?(?:processing"
    r"|collection))|(?:(?<=shall )|(?<=will )|(?<=exclusively ))(?:apply|control|be applied)"
    r"|is applicable)|[^.;]{0,30}\bappl(?:y|ies)\b(?! to you\b)"
)
NOT_GOVERNING = Cue(
    r"(?:(?:organi[sz]ed|incorporated|registered|established|existing|formed|licensed|constituted"
    r"|required|permitted|defined|rights?)(?: \w+){0,2} (?:under|by|in accordance with|pursuant to)"
    r"|if|extent that|where|not (?:be )?(?:governed by|subject to|apply)|regardless of"
    r"|(?:regard|reference|effect) to|excluding|other than|violat\w+(?: of)?|compl\w+ with"
    r"|protected by)(?: the)?(?: \w+)? $"
)
OTHER_MATTER = Cue(
    r"export|sanction|sweepstake|contest\b|government(?:al)? (?:entit|agenc|user)"
    r"|(?:data|information)\b.{0,40}\btransferred"
)
FEDERAL_ARBITRATION = Cue(r"federal arbitration|faa\b")
IS_THAT_OF = Cue(r"(?:governing|applicable) law (?:\w+ ){0,5}(?:is|be) that of ")
COLUMN = Cue(r"(?:governing|applicable|choice of) laws?")
# Georgia is a state unless nothing around it is American.
AMERICAN = Cue(r"state|u\.?s\.?a?\b|atlanta|county|federal")

# Names that CLDR does not use, and adjectives.
_OTHER_NAMES = (
    "GB england, england and wales, england & wales, english, scotland, scottish, scots, uk, "
    "great britain, british, northern ireland; US united states of america, usa, u s; "
    "US-CA californian; US-DC washington d c, washington dc; CA-QC québec; AE uae, dubai; "
    "AR argentine; AT austrian; AU australian; BE belgian; BG bulgarian; BR brazilian; "
    "CA canadian; CH swiss; CN chinese, prc; CY cypriot; CZ czech, czech republic; DE german; "
    "DK danish; EE estonian; ES spanish; FI finnish; FR french; GR greek; HR croatian; "
    "HU hungarian; ID indonesian; IE irish; IL israeli; IN indian; IS icelandic; IT italian; "
    "JP japanese; KR korea, korean; LT lithuanian; LV latvian; MT maltese; MX mexican; "
    "MY malaysian; NG nigerian; NL dutch; NO norwegian; PH philippine; PL polish; PT portuguese; "
    "RO romanian; RU russian, russian federation; SE swedish; SG singaporean; SI slovenian; "
    "SK slovak; TH thai; TR turkey, turkish; UA ukrainian; VN vietnamese; ZA south african"
)
OTHER_NAMES = {
    name: code
    for code, names in (entry.split(" ", 1) for entry in _OTHER_NAMES.split("; "))
    for name in names.split(", ")
}
