"""How English sets the time to opt out of arbitration, and the time to bring a claim."""

from smallprint.analysis.facts.provisions.cues import Cue

OPTS_OUT = Cue(
    r"opt(?:s|ed|ing)?[- ]?outs?\b|(?:reject|declin)\w* (?:\w+ ){0,4}arbitrat|rejection notice"
    r"|(?:not|\w+n't) (?:\w+ ){0,3}(?:be bound|to arbitrate)|exclude yourself"
)
ARBITRATION = Cue(r"arbitrat")
DISPUTES = Cue(r"arbitrat|dispute|class action")
# Rejecting a later change, leaving a mass filing and refusing marketing are other choices.
OTHER_OPT_OUT = Cue(
    r"(?:cannot|can't|may not|no right to) opt|we (?:will|shall) (?:pay|reimburse)|mediation"
    r"|bellwether|batch|staged|marketing|advertis|newsletter|sale of|personal (?:data|info)"
    r"|(?:reject|opt[- ]out of|decline)\w* (?:\w+ ){0,3}(?:changes?|amendments?|modifications?)\b"
    r"|bound by (?:\w+ )?(?:amended|changes)|notify \w+ of the change"
)
NOT_A_DEADLINE = Cue(
    r"'?s?'? ?(?:(?:\w+ ){0,2}notice\b(?! period)|before|prior|preceding|in advance)"
)

_BRING = (
    r"(?:fil(?:e|ed|ing)|bring|brought|commenc\w+|institut(?:e|ed)|initiat\w+|assert(?:ed)?"
    r"|start(?:ed)?|beg[iu]n|present(?:ed)?|rais(?:e|ed)|made|make|pursued?|submit(?:ted)?|sue)\b"
)
BRINGS = Cue(
    rf"{_BRING}|barred|limitations? period|(?:period|statute) of limitation|time limit|expire|lapse"
)
CLAIM = Cue(
    r"(?:causes? of action|(?:any|all|a|the|no|your|such|legal) (?:\w+ )?claims?|claims|lawsuits?"
    r"|suits?|(?:legal|no|any|court) (?:action|proceeding)s?|(?:any|all|a) disputes?|arbitration"
    r"|sue)\b"
)
LIMITS = Cue(
    r"(?:within|(?:more|later) than|after|have|has|limited to|is|be|of|beyond|expires?)"
    r"(?: a period of| the)? \(?$"
)
# These tell a legal claim from a claim for a prize or a repair.
IS_A_LAWSUIT = Cue(
    r"barred|waived?\b|ar[io]se[sn]?\b|accru|giv\w+ rise|gave rise|occur"
    r"|(?:knew|knows?|known|aware)\b|limitation|event|incident|lawsuit|sue\b|cause of action"
    r"|discover|against|court|legal|dispute"
)
OTHER_CLAIM = Cue(
    r"retain|retention|keep\b|kept|stored|(?:not|\w+n't|cannot|unable to|fail\w* to) (?:\w+ ){0,2}"
    r"(?:resolve|reach)|informal|negotiat|counter[- ]?noti|chargeback|billing|invoice|refund"
    r"|warranty claim|appeal|(?:paid|payable|spent)\b|^we (?:must|may|will|shall)\b"
)
ENDS_THE_CLAIM = Cue(r"(?:forever|permanently|time)[- ]barred|cause of action|be barred")
SENDS_NOTICE = Cue(
    r"(?:send|sent|mail|e-?mail|writ|notif|notice|postmark|tell|do so)\w*\b.*\b(?:within"
    r"|later than)"
)
