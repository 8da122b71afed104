"""How English says how old a user must be."""

from smallprint.analysis.facts.provisions.cues import Cue

KEYWORDS = (*"12 13 14 15 16 17 18 19 21".split(), "teen", "twelve", "twenty", " old", "age of")
MAY_GIVE_AN_AGE = Cue(r"age[ds]?\b|old|under|over|above|younger|least|between|below|be\b|\d\+")
NAMES_AN_AGE = Cue(r"must be \D{0,20}\d+ (?:years (?:old|of age)|or older)|minimum age (?:is|of)")

_N = r"(?<![\d.,$/-])0*(?P<age>[4-9]|1\d|2[015])(?![.,/-]?\d)\)?"
_NO_OTHER_UNIT = (
    r"(?! ?(?:%|(?:[a-z]+ )?(?:day|month|hour|week|minute|character)|u\.?s\.?c|c\.?f\.?r))"
)
AGES = (
    Cue(
        r"(?:under|below|younger than|less than|at least|(?<!for )over|above|older than|ages?d?"
        r"|age of|(?:must|to) be|are|between|minimum age\b[^.\d]{0,70}|age (?:limit|requirement) "
        r"(?:is|of))"
        rf"(?: the ages?(?: of)?)?:?[ -]\(?{_N}{_NO_OTHER_UNIT}"
    ),
    Cue(rf"{_N}(?:\+|[ -]years?[ -](?:of age|old)|(?: years)? (?:or|and) (?:older|over|above|up))"),
)
# "Between 13 and 17, with a parent's consent" makes 18 the age for using it alone.
BETWEEN = Cue(
    r"(?:between|aged?s?)(?: the ages of)? 0*1\d(?: and | to | ?- ?)0*1[78]\b.*(?:parent|guardian)"
)
# "13 (or 16 in Europe)" gives a second age.
REGIONAL_AGE = Cue(rf"{_N}(?: years)?,? \(?(?:in|for|if|where|when) ")

_USE = r"(?:use|access|register|create|open|join|sign|become|have|hold|participate|submit|provide)"
REQUIRES = Cue(
    r"(?:must|need to|needs to|have to|has to|required to|should)(?: \w+)? (?:be|have reached)\b"
    r"|nobody|only (?:adults|people|persons|those|users)|(?:older|over|above|up) (?:can|may) (?:use"
    r"|register|join|create|sign)|minimum age|is an? \d\d\+|age (?:limit|requirement)"
    r"|(?:represent|warrant|confirm|affirm|certif|declar|agree|attest|promis|acknowledg"
    r"|telling)\w*\b.{0,160}\byou(?: are|'re| have reached)"
    r"|(?:not|\w+n't|never|no part of [\w ]{1,30}|nor|neither)(?: \w+){0,3} (?:directed|intended"
    r"|designed|meant|aimed|target|allow|permit|authori[sz]ed|eligible|available|offer|for\b|accept"
    r"|open to)|(?:intended|designed|meant|directed|available|offered|open|restricted|limited"
    r"|reserved|only)(?: \w+){0,3} (?:for|to|at|by|if)\b(?: \w+){0,6} (?:at least|over|aged?|older"
    r"|above|\d)"
    rf"|(?:not|\w+n't|cannot|never)(?: \w+){{0,2}} {_USE}\b|prohibited|excluded from"
    r"|not (?:collect|intend)\b.{0,90}\b(?:child|anyone|under|younger)|forbidden"
    rf"|no (?:\w+ )?(?:one|0+1|person|child|user)|(?:may|can)(?: only)? {_USE}\b.{{0,60}}\b(?:if"
    r"|provided)|stop (?:using|access)"
    r"|(?:not|\w+n't|never)(?: \w+)? (?:knowingly|intentionally)|(?:must|need|needs|only"
    r"|requires?)\b.{0,80}\b(?:parent|guardian)|(?:parent|guardian)\S* (?:consent|permission"
    r"|approval)|(?:consent|permission) (?:of|from) (?:your|a) parent|(?:is|are) (?:only )?for "
    r"(?:adults|people|users)"
)
# A promise to delete a child's data shows the limit too, but less plainly.
IMPLIES = Cue(r"if (?:we|you) (?:\w+ ){0,2}(?:learn|become aware|discover|believe|find)")
SAYS_WHO_IS_A_CHILD = Cue(
    r"^(?:an? )?\"?(?:minors?|child(?:ren)?)\"? (?:is|are|means) (?:an? |any )?(?:person|individual"
    r"|people|anyone|user)"
)
OTHER_RULE = Cue(
    r"sell\b|sale\b|sold|sexual|exploit|porn|nud(?:e|ity)|alcohol|tobacco|age[- ]restricted"
    r"|sweepstake|contest|competition|prize|giveaway|(?:request|ask)\b.{0,40}\bremov|passenger"
    r"|(?:personali[sz]ed|targeted|interest-based|behavio\w+) ad|segments|depict|accompanied"
    r"|to (?:\w+ ){0,2}(?:purchase|buy|monetize|earn|tip|donate|rent|redeem|receive pay)|driver"
    r"|applicants|solicit|ferpa|(?:makes?|making) (?:\w+ )?purchases|mature|adult content"
)
NOT_KNOWINGLY = Cue(r"knowingly (?:\w+,? ){0,3}(?:collect|solicit)")
