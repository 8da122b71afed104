"""The words that tell how much an edit matters. They are spelled as a `Word`'s key."""

import re

FILLER_WORDS = frozenset(
    "a an and any are as at be by for from in is it its of on or our such that the their these "
    "this those to us we which with you your".split()
)
NEGATIONS = frozenset(
    "not never no nor neither none nothing cannot cant dont doesnt wont isnt arent mustnt shant "
    "prohibited forbidden fail fails".split()
)
# How firmly each word binds. Swapping two of the same group changes nothing.
MODALS = {
    **dict.fromkeys("will shall must".split(), "duty"),
    **dict.fromkeys("should try strive aim endeavour endeavor attempt".split(), "effort"),
    **dict.fromkeys("may might can could".split(), "permission"),
}
EXCEPTIONS = frozenset({"unless", "except"})
# These two read plain text. By a qualifier, one sentence can limit, deny or answer another.
DENIAL = re.compile(rf"n['’]t\b|\b(?:{'|'.join(sorted(NEGATIONS))})\b", re.IGNORECASE)
QUALIFIER = re.compile(
    rf"{DENIAL.pattern}|\b(?:unless|except\w*|yes|only|but|however|appl(?:y|ies)|previously"
    r"|formerly|consent|permission|opt|warn\w*|notif\w+|notice|inform|tell|know|ask)\b",
    re.IGNORECASE,
)
UNITS = frozenset(
    "hour hours day days week weeks month months year years percent dollars euros usd eur gbp "
    "% $ € £ ¥ ₹ mb gb tb".split()
)
NUMBER_WORDS = {
    **{
        word: str(number)
        for number, word in enumerate(
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
            "fifteen sixteen seventeen eighteen nineteen twenty".split(),
            1,
        )
    },
    **{
        word: str(10 * number)
        for number, word in enumerate("thirty forty fifty sixty seventy eighty ninety".split(), 3)
    },
    "hundred": "100",
    "thousand": "1000",
}
# One of these can widen or narrow a permission all by itself.
POWERS = frozenset(
    "sell sold rent train perpetual permanent irrevocable indefinitely forever sublicensable "
    "nonrefundable waive".split()
)
WEIGHTY = frozenset({*NEGATIONS, *MODALS, *EXCEPTIONS, *UNITS, *NUMBER_WORDS, *POWERS, "yes"})
# What people mind most, as patterns for the words of a passage. Each subject counts once.
STAKES = [
    re.compile(rf"\b(?:{pattern})")
    for pattern in (
        r"sell|sold\b|sale\b|broker",
        r"train(?:s|ed|ing)?\b",
        r"ai\b|artificial intelligence|machine learning|llm|generative",
        r"share[ds]?\b|sharing|disclos|provided? (?:\w+ ){0,4}to\b|sponsor|affiliates",
        r"advertis|ads\b|target|marketing",
        r"track|pixel|monitor|profil|infer|record",
        r"biometric|voice|health|precise|location|gender|children|sensitive",
        r"(?:your|personal) (?:\w+ )?(?:data|information|content)|collect",
        r"retain|retention|delet|indefinite",
        r"licen[cs]e|derivative|perpetual|permanent|irrevocabl",
        r"arbitrat|class action|jury|courts?\b|governed by|waive",
        r"liab|indemn|not responsible",
        r"terminat|suspend|without (?:prior )?notice|at any time",
        r"refund|fees?\b|price|charge|costs?\b|renew",
        r"consent|opt (?:out|in)",
        r"reserves? the right|you grant|you (?:\w+ and )?agree",
    )
]
