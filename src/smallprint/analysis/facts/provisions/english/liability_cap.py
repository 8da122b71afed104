"""How English limits a service's liability to a sum."""

from smallprint.analysis.facts.provisions.cues import Cue

KEYWORDS = (
    *"$€£¥₹₩",
    *"dollar euro pound rupee franc yen yuan kron usd eur gbp chf cad aud inr sek nok dkk".split(),
    *"pln czk brl jpy cny rmb sgd hkd nzd krw zar mxn aed rs.".split(),
)
LIABILITY = Cue(
    r"liab(?:le|ilit)|the most (?:that )?(?:we|you can recover)|(?:total|maximum|aggregate) "
    r"(?:\w+ )?(?:damages|recovery|responsibility)|(?:remedy|recovery|damages) "
    r"(?:\w+ ){1,8}limited to"
)
LIMITS = Cue(
    r"exceed|limit(?:ed|s)?\b|(?:greater|lesser|higher|lower|larger|more|less) (?:of|than)"
    r"|in excess|the most|capped|cap\b|maximum|whichever|up to|(?:total|aggregate|entire) liability"
)
OTHER_SUM = Cue(
    r"arbitrat|small claims|filing fee|in controversy|liquidated|unauthori[sz]ed (?:trans"
    r"|use of your card)|your (?:\w+ ){0,2}liability|you (?:\w+ ){0,3}liable"
    r"|you (?:agree to|will|shall|must) pay|penalt(?:y|ies) of|you (?:\w+ ){0,2}indemnify|insurance"
    r"|per (?:month|year)"
)
# What follows names the currency of every bare "$" in the document.
NAMES_THE_DOLLAR = Cue(
    r"(?:all|any) (?:\w+ ){0,3}(?:amounts|sums|references|prices|fees)\b[^.]{0,60}? (?:are|is)"
    r"(?: \w+)? (?:in|to) "
)
