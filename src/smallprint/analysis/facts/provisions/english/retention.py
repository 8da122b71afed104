"""How English says that data is kept for a time."""

from smallprint.analysis.facts.provisions.cues import Cue

_KEEP = (
    r"retain|keep|store|hold|preserve|archive|maintain|save|delete|erase|remove|purge|destroy"
    r"|discard|wipe|anonymi[sz]e|de-?identif(?:y|ie)|pseudonymi[sz]e"
)
_KEPT = (
    r"retained|kept|stored|held|preserved|archived|maintained|saved|logged|cached|deleted|erased"
    r"|removed|purged|destroyed|discarded|wiped|overwritten|anonymi[sz]ed|de-?identified"
    r"|pseudonymi[sz]ed|rotated|expunged|cleared"
)
_ADVERBS = r"(?:(?:\w+ly|also|then|be|been|not|never|always|still|to) ){0,4}"

KEEPS = Cue(
    r"(?!(?<=our |the |app |lay )store\b)"
    rf"(?:(?:{_KEEP})s?|{_KEPT}|retention|(?:retain|keep|stor|delet|eras|anonymi[sz])ing|deletion"
    r"|erasure|(?:is|are|be) gone|(?:message|log|post|file|upload|chat|backup)s (?:\w+ )?(?:expire"
    r"|disappear)|storage (?:period|duration|time)|(?:remain|persist|stay)s? (?:\w+ )?(?:in|on))\b"
)
HEADING = Cue(
    r"retention|how long[^|]*\b(?:keep|kept|stor|retain|hold|data|information)"
    r"|stor(?:age|ing) (?:period|duration|time|limit)|(?:duration|period|length) of "
    r"(?:\w+ )?storage|(?:retaining|keeping|deletion of) (?:\w+ ){0,3}(?:data|information)"
    r"(?! s[ae])"
)
COLUMN = Cue(r"retention|retain|how long|kept|stored|storage|delet|erasure|^(?:duration|period)$")
DATA = Cue(
    r"(?:data|information|content|account|record(?:ing)?|log|message|chat|conversation|file|backup"
    r"|back-up|cop(?:y|ie)|address(?:e)?|e-?mail|detail|histor(?:y|ie)|profile|photo|image|video"
    r"|audio|prompt|input|output|identifier|id|quer(?:y|ie)|search(?:e)?|transcript|document|scan"
    r"|upload|post|invoice|correspondence|communication|ticket|report|location|number|metadata"
    r"|comment|footage|receipt|selfie|note|server|system|call|everything|clip|voice|order"
    r"|transaction|activit(?:y|ie)|event|name|statistic|analytic|attachment)s?\b"
)
# Whatever a service keeps or stores for a time is data, unless it is named as another matter.
WE_KEEP = Cue(
    r"we (?:\w+ )?(?:retain|store|keep (?:it|them|these|this)(?: only)? for)\b"
    r"|(?:are|is|be) (?:retained|stored) for"
)
COOKIE = Cue(r"cookie|local ?storage|in your browser|pixel|_g[ai]|tracker")
# This is so plain that it holds even in a sentence that goes on to refunds or the like.
KEEPS_PERSONAL_DATA = Cue(
    r"we (?:(?:may|will|also|\w+ly) )?(?:retain|keep|store) (?:(?!confidential)\w+ ){0,3}"
    r"(?:data|information|records?|logs|details|history|address)"
)
# A table of cookies may say so only in its columns' names.
COOKIE_COLUMN = Cue(r"cookie|expir|lifespan|lifetime")
DEADLINE_COLUMN = Cue(r"respon[ds]|timescale|average|median|mean\b")
OTHER_MATTER = Cue(
    r"(?:counter[- ]?noti|infring\w+ (?:material|content)|dmca|arbitrat|unsubscrib"
    r"|opt(?:ed)?[- ]out|(?:mailing|marketing|e-?mail|contact|distribution|call) (?:list|campaign"
    r"|communication)|refund|funds|credits|balance|wallet|coins|basket|gift card|warrant|the charge"
    r"|retain an amount|no longer (?:keep|retain|store)|free trial|confidential information"
    r"|reinstall|(?:publisher|licensee|reseller)s? (?:shall|must)"
    r"|commission|court action|you (?:must|will|shall|agree to|should|are required to) (?:\w+ly )?"
    r"(?:delete|remove|keep|retain|destroy|maintain|store))"
)
OTHER_SECTION = Cue(r"arbitrat|copyright|dmca")
# The nearest verb says what a duration is for. These verbs set a deadline of another kind.
OTHER_DEADLINE = Cue(
    r"(?:respon(?:d|ds|ded|se)|repl(?:y|ies)|answer(?:ed)?|acknowledge|notif(?:y|ied)|inform"
    r"|get back|confirm|appeal|object|review|change (?:this|it) to|(?:can|may) cancel|extend(?:ed)?"
    r"|pay|renews?|(?:we|will) provide(?! you access)|must (?:act|request|submit|contact)"
    r"|(?:process|handle|fulfill?|complete|honou?r|act on) (?:\w+ ){0,2}requests?)\b"
    r"(?! (?:to|with) (?:legal|law))"
)
# In a section on retention, these end something other than the keeping of data.
OTHER_ENDING = Cue(r"suspend|de-?activat|inactive if")
OPENS_THE_SENTENCE = Cue(r"(?:\w+,? )?(?:within|in|no later than) $")
NOT_AFTER = Cue(
    r"(?:(?:past|last|preceding|previous|prior|first|aged?|age of|times|once|twice|per|hours|days"
    r"|half|notice of|extended by(?: \w+)?) \(?)$"
)
NOT_BEFORE = Cue(
    r"'?s?'? ?(?:of age|or (?:older|younger)|ago|(?:\w+ ){0,2}notice|prior|before|in advance"
    r"|preceding|a (?:day|week)|(?:free )?trial|subscription|plan|term\b|warning|commitment)"
)
# "14 days old" can be said of a log, but "16 years old" is said of a person.
OLD = Cue(r"[ -]old\b")
UNDER_AN_AGE = Cue(r"(?:under|over|younger than) $")

ACTIVE = Cue(
    rf"(?:{_KEEP})s?(?: on ?to)?(?: (?:and|or|and/or) (?:\w+ly )?\w+)? (?P<subject>[^,;:()|]+)"
)
PASSIVE = Cue(
    rf"(?:(?:is|are|will|shall|may|can|must|would|gets?) {_ADVERBS}(?:\w+ (?:and|or) )?(?:{_KEPT})"
    rf"|(?:(?:will|may|can) )?(?:remain|persist)s?|(?<=\()(?:{_KEPT}))\b"
)
PERIOD_OF = Cue(r"(?:retention|storage) (?:period|time)s? (?:for|of) (?P<subject>[a-z][^,;:()|]+)")
# The second part of "We keep chats for a day and invoices for a year" has no verb of its own.
AND_ANOTHER = Cue(
    r"(?:hour|day|week|month|year)s?\b[^,;]{0,40}?(?:,? and|,) (?P<subject>[^,;()]{3,60})"
    r" (?:for|after|within)(?: up to)? $"
)
SUBJECT_STARTS = Cue(
    r"(?:(?:retain|keep|store|and|but|or|that|then|only|however|all of|any|all|the|a|an|such"
    r"|either|please note|note|\w+ally) )*"
)
SUBJECT_ENDS = Cue(
    r"(?:for|within|up to|until|after|from|in|on|at|as|if|when|once|unless|that|which|so|to|no|not"
    r"|is|are|will|may|must|shall|can|might|you|we|under|available|\w{3,}ed (?:to|for|by|in|as"
    r"|during|from)|upon|during|only|with|by|including|inactive|older|longer|more"
    r"|(?<!-)\w+(?<!fami)(?<!dai)ly|\d+)\b"
)
NO_SUBJECT = Cue(
    r"(?:it|them|they|this|these|those|that|which|we|you|some|both|period|and|or|of|the"
    r"|(?:\w+ )?note|examples?|used|either)?$"
)
# These open a condition or a purpose, where a subject names a thing.
OPENS_AN_ASIDE = Cue(
    r"(?:without|despite|notwithstanding|subject to|except|excluding|regardless|according|pursuant"
    r"|depending|where|while|although|because|since|before|following|to|ensure)\b"
)
LAST_ITEM = Cue(r"(?:and|or) ")
VAGUE_SUBJECT = Cue(r"(?:(?:your|this|these|that|personal) )*(?:data|information)$")
SUBJECT_COLUMN = Cue(r"data|information|categor|type|what|record")
