"""Turn an English question into a statement, which takes some of the language's grammar."""

import re

_AUXILIARY = r"do|does|did|is|are|was|will|would|can|could|may|must|should|shall|has|have|am"
_QUESTION_LABEL = r"(?i:(?:#+ )?(?:q(?:uestion)? ?\d{0,2}[:.)] )?(?:(?:so|but|and),? )?)"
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


def asks_yes_or_no(question: str) -> bool:
    return bool(_QUESTION.fullmatch(question))


def restate(question: str, *, denied: bool) -> str | None:
    """Turn "Do we sell data?" into "We sell data.", or into its denial."""
    if not (parts := _QUESTION.fullmatch(question)):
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
