"""How English dates a document."""

from smallprint.analysis.facts.provisions.cues import Cue

_DOCUMENT = (
    r"(?:polic(?:y|ies)|terms|notice|statement|agreement|conditions|document|version|page|eula|tos)"
)
_CHANGED = (
    r"(?:updated?|modified|modification|revised|revision|rev\.|amended|amendment|changed?|edited"
    r"|reviewed|effective|published|publication|publishing|posted|released?|issued|dated?|version"
    r"|valid|in (?:force|effect)|into (?:force|effect)|takes? effect|took effect|applicable"
    r"|appl(?:y|ies))"
)
_LINKING = (
    r"(?:[ :,(|-]"
    r"|\b(?:date|on|as|of|at|from|since|in|the|is|was|starting|[a-z]{3,6}day|v?\d+(?:\.\d+)*)\b)"
)
# The words just before a date.
DATES = Cue(
    rf"(?:{_CHANGED}|mise à jour)(?: (?:of )?(?:this|these|our|current) (?:\w+ )?{_DOCUMENT}"
    rf"(?: of \w+)?)?{_LINKING}{{0,14}}$|^\(?as of $"
)
# The words just after one.
THEN_DATES = Cue(
    rf",? we (?:\w+ )?(?:updated|revised|changed) (?:this|these|our) (?:\w+ )?{_DOCUMENT}"
)
FIRST_PUBLISHED = Cue(rf"(?:published|posted|reviewed|created|issued){_LINKING}{{0,14}}$")
UPDATED = Cue(r"updated|modified|revised")
LABEL = Cue(rf"(?:last |latest |date (?:of )?(?:last )?)?{_CHANGED}{_LINKING}{{0,14}}$")
NAMES_ITSELF = Cue(
    rf"(?:this|these|our|^the) (?:[\w&'-]+ ){{0,4}}{_DOCUMENT}\b|^last\b|^updated\b|effective date:"
    rf"|last (?:updated|modified|revised):|{_DOCUMENT}\W{{0,3}} is effective"
)
TITLE = Cue(rf"{_DOCUMENT}(?: of \w+)?[ :,(|-]*$")
EARLIER = Cue(
    r"(?:previous|prior|earlier|older|old|past|archived?|former|preceding|supersed\w+|replac\w+"
    r"|original(?:ly)?|first|until|before|were effective)\b"
)
HISTORY = Cue(
    r"(?:previous|prior|earlier|older|past|archived?|former) (?:\w+ )?(?:version|polic|terms"
    r"|notice)|change ?log|(?:version|revision|change|update|document) history|archive|history of"
)
VERSION_COLUMN = Cue(r"^(?:version|revision)s?$")
UNTIL = Cue(r" ?(?:-|to|until|through) ?(?:\w+ \d|\d)")
OTHER_MATTER = Cue(
    r"regulation|directive|act\b|clauses|rules|framework|fees?\b|prices?\b|report|audit|certif"
    r"|copyright|©|http"
)

# How a document spells and what its company is called show how it writes 03/04/2025.
BRITISH_SPELLING = Cue(
    r"(?:un)?(?:authori|organi|personali|recogni|customi)s[aei]|licence|behaviour"
)
AMERICAN_SPELLING = Cue(r"(?:un)?(?:authori|organi|personali|recogni|customi)z|behavior")
AMERICAN_COMPANY = Cue(r"(?:inc|llc)\b")
OTHER_COMPANY = Cue(r"(?:ltd|plc|gmbh|b\.v|s\.a|sas|sarl|ab|oy|pty|pte)\b")

LATEST = Cue(r"(?:last|latest|current|this)\b")
CLAUSE = Cue(
    r",? (?!(?:by|version|view|see|and|at|for|effective|last|download"
    r"|previous)\b)[a-z]+ [a-z]+ [a-z]|: [a-z]"
)
