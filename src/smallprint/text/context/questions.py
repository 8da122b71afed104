"""Turn a question and its answer into the statement that they make together."""

import re

_AUXILIARY = r"do|does|did|is|are|was|will|would|can|could|may|must|should|shall|has|have|am"
_QUESTION_LABEL = r"(?i:(?:#+ )?(?:q(?:uestion)? ?\d{0,2}[:.)] )?(?:(?:so|but|and),? )?)"
_ASKS_FOR_DETAILS = re.compile(rf"{_QUESTION_LABEL}(?i:wh(?:at|o|om|ere|en|ich|y)|how)\b")
_QUESTION = re.compile(
    rf"{_QUESTION_LABEL}(?P<verb>(?i:{_AUXILIARY})) "
    r"(?:(?P<subject>(?i:we|you|i|they|it|there|anyone|anybody)"
    r"|(?i:my|your|our|the|this|these|any|other)(?: [\w-]+)??"
    r"(?: (?:data|information|details|content|messages|history|location|app|site|service|staff))"
    r"|(?i:my|your|our|the|this|these|any|other) [\w-]+"
    r"|[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,2}(?= [a-z])"
    r"|[\w-]+) )"
    r"(?P<rest>.+)\?"
)
_ANSWER_LABEL = (
    r"(?:a(?:nswer)? ?\d{0,2}[:.)] )?"
    r"(?:(?:in short|(?:the )?short answer(?: is)?|in a word)[,:]? )?"
)
_ENDS_CLAUSE = r"(?= ?(?:$|[.,;:!(]|-(?!one|logs?\b))| and (?!no\b))"
_PARTY = r"(?:we|you|it|they|(?-i:[A-Z])\w+)"
_NO = re.compile(
    rf"{_ANSWER_LABEL}(?:no(?:pe| way)?|never|not (?:at all|ever|anymore|any more|currently|today"
    r"|at (?:this time|present)|now|yet|a chance)"
    rf"|(?:absolutely|certainly|definitely|of course) not"
    rf"|{_PARTY} (?:never \w+|(?:{_AUXILIARY}) (?:not|never)|\w+n't|cannot)"
    rf"(?: do (?:that|this|so))?){_ENDS_CLAUSE}",
    re.I,
)
_YES = re.compile(
    rf"{_ANSWER_LABEL}(?:yes|yep|sure|always|sometimes|absolutely|certainly|of course"
    rf"|{_PARTY} (?:{_AUXILIARY})){_ENDS_CLAUSE}",
    re.I,
)
# A question in the reader's voice has "I" for the user and "you" for the service.
_READERS_VOICE = re.compile(r"\b(?:I|[Mm]y|MY|[Mm]e|mine)\b")
_IN_SERVICES_VOICE = {
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "myself": "yourself",
    "you": "us",
    "your": "our",
    "am": "are",
}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_IN_SERVICES_VOICE)})\b", re.I)
_YOU_AS_SUBJECT = re.compile(
    r"\b(if|when|that|what|how|unless|after|before|once|because|data|information) you\b"
)
# "Do you waive …?" is asked of the user. With these verbs, "you" can only be the service.
_ASKS_THE_SERVICE = re.compile(
    r"you (?:ever )?(?:(?:sell|collect|track|log|train|share|store)(?:ing)?\b"
    r"|(?:use|keep|retain|read|scan|record|monitor|rent|disclose|show|serve|offer)\b(?!.*\byour\b))"
    r"(?!.*\b(?:we|us|our)\b)",
    re.IGNORECASE,
)
_OPENS_A_STATEMENT = re.compile(r"(?:we|you|our|please|see|for more|to)\b", re.IGNORECASE)
_DENIES = re.compile(r"\b(?:no|not|none|nobody|nothing|nowhere|never)\b|n't", re.IGNORECASE)
_HAS_A_SUBJECT = re.compile(r"\b(?:we|you|it|they|is|are|see|please)\b", re.IGNORECASE)
_LONGEST_SHORT_ANSWER_WORDS, _LONGEST_FRAGMENT_WORDS = 14, 8


def is_a_question(sentence: str) -> bool:
    """A statement can end by naming a section, as in "We share it, see Who gets my data?"."""
    if not sentence.endswith("?"):
        return False
    is_long = len(sentence.split()) > _LONGEST_SHORT_ANSWER_WORDS
    return not (sentence.startswith("We ") or (is_long and _OPENS_A_STATEMENT.match(sentence)))


def is_yes_or_no(answer: str) -> bool:
    return bool(_NO.match(answer) or _YES.match(answer))


def read_together(question: str, answer: str) -> str | None:
    """Return what the two state, or None if the answer is better read by itself."""
    length = len(answer.split())
    if _QUESTION.fullmatch(question):
        short = length <= _LONGEST_SHORT_ANSWER_WORDS and not answer.endswith(":")
        return _restate(question, answer) or (f"{question} {answer}" if short else None)
    # "How long do we keep logs? Thirty days." After "Nobody.", the question's words would mislead.
    is_fragment = length <= _LONGEST_FRAGMENT_WORDS and not _HAS_A_SUBJECT.search(answer)
    gives_details = is_fragment and answer.endswith(".") and not _DENIES.search(answer)
    return f"{question} {answer}" if gives_details and _ASKS_FOR_DETAILS.match(question) else None


def _restate(question: str, answer: str) -> str | None:
    """Turn "Do we sell data?" and "No." into "We do not sell data." It needs a plain yes or no."""
    denied = _NO.match(answer)
    if not (denied or _YES.match(answer)) or not (parts := _QUESTION.fullmatch(question)):
        return None
    verb, rest = parts["verb"].lower(), parts["rest"].removeprefix("ever ")
    verb = f"{verb} not " if denied else "" if verb == "do" else f"{verb} "
    subject, predicate = parts["subject"], verb + rest
    if _READERS_VOICE.search(question) or _ASKS_THE_SERVICE.match(question, parts.start("subject")):
        subject = "we" if subject.lower() == "you" else _in_services_voice(subject)
        predicate = _in_services_voice(predicate)
    return f"{subject[0].upper()}{subject[1:]} {predicate}."


def _in_services_voice(words: str) -> str:
    words = _YOU_AS_SUBJECT.sub(r"\1 we", words)
    return _PRONOUN.sub(lambda word: _IN_SERVICES_VOICE.get(word[0].lower(), word[0]), words)
