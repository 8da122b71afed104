"""Turn a yes/no question and its answer into the statement that they make together."""

import re

_AUXILIARY = r"do|does|did|is|are|was|will|would|can|could|may|must|should|shall|has|have|am"
_QUESTION = re.compile(
    rf"(?i:q(?:uestion)?[:.] )?(?P<verb>(?i:{_AUXILIARY})) "
    r"(?:(?P<subject>(?i:we|you|i|they|it|there|anyone|anybody)"
    r"|(?i:my|your|our|the|this|these|any|other)(?: [\w-]+)??"
    r"(?: (?:data|information|details|content|messages|history|location|app|site|service|staff))"
    r"|(?i:my|your|our|the|this|these|any|other) [\w-]+|[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,2}"
    r"|[\w-]+) )"
    r"(?P<rest>.+)\?"
)
_ANSWER_MARK = (
    r"(?:a(?:nswer)?[:.] )?(?:(?:in short|(?:the )?short answer(?: is)?|in a word)[,:]? )?"
)
_ENDS_CLAUSE = r"(?= ?(?:$|[-.,;:!(]))"
_NO = re.compile(
    rf"{_ANSWER_MARK}(?:no(?:pe| way)?|never|not (?:at all|ever|anymore|any more|currently|today)"
    rf"|(?:absolutely|certainly|definitely|of course) not"
    rf"|(?:we|you|it|they) (?:never (?:\w+)|\w+ not|\w+n't|cannot)){_ENDS_CLAUSE}",
    re.I,
)
_YES = re.compile(
    rf"{_ANSWER_MARK}(?:yes|yep|sure|always|sometimes|absolutely|certainly|of course"
    rf"|(?:we|you|it|they) (?:{_AUXILIARY})){_ENDS_CLAUSE}",
    re.I,
)
# A question in the reader's voice has "I" for the user and "you" for the service.
_READERS_VOICE = re.compile(r"\b(?:I|[Mm]y|me)\b")
_IN_SERVICES_VOICE = {
    "i": "you",
    "me": "you",
    "my": "your",
    "you": "we",
    "your": "our",
    "am": "are",
}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_IN_SERVICES_VOICE)})\b", re.I)
# "Do you waive …?" is asked of the user. With these verbs, "you" can only be the service.
_ASKS_THE_SERVICE = re.compile(
    r"\w+ you (?:ever )?(?:sell|collect|track|log|train|share|store)\b", re.I
)


def is_yes_or_no_question(sentence: str) -> bool:
    return bool(_QUESTION.fullmatch(sentence))


def restate(question: str, answer: str) -> str | None:
    """Turn "Do we sell data?" and "No." into "We do not sell data." It needs a plain yes or no."""
    denied = _NO.match(answer)
    if not (denied or _YES.match(answer)) or not (parts := _QUESTION.fullmatch(question)):
        return None
    verb, rest = parts["verb"].lower(), parts["rest"].removeprefix("ever ")
    verb = f"{verb} not " if denied else "" if verb == "do" else f"{verb} "
    statement = f"{parts['subject']} {verb}{rest}."
    if _READERS_VOICE.search(question) or _ASKS_THE_SERVICE.match(question):
        statement = _PRONOUN.sub(lambda word: _IN_SERVICES_VOICE[word[0].lower()], statement)
    return statement[0].upper() + statement[1:]
