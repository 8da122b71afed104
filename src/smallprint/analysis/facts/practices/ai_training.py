"""Find whether users' data trains artificial intelligence, and what choice they have."""

from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact, is_about_children
from smallprint.analysis.facts.practices.english import training
from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_WORDS = Phrases(training.WORDS)
_REACH_OF_TRAIN, _REACH_OF_IMPROVE = 14, 5
_SENTENCES_TO_A_CHOICE = 2


def ai_training(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield the document's position. A choice anywhere in it qualifies a bare "yes" or "no"."""
    read = (_read(sentences, index) for index in range(len(sentences)))
    found = [each for _, each in sorted(filter(None, read), key=lambda each: -each[0])]
    values = {statement.value for statement in found}
    outweighed = set()
    if "opt_out" in values:
        outweighed |= {"yes", "no"}
    if values & {"yes", "opt_in"}:
        outweighed.add("no")
    return (statement for statement in found if statement.value not in outweighed)


def _read(sentences: Sequence[Sentence], index: int) -> tuple[int, Statement] | None:
    """Return what the sentence states, after a figure for how plainly it does."""
    sentence, context = sentences[index], sentences[index].context
    text = context.restated or sentence.text
    if not any(part in text for part in training.SCREEN):
        return None
    lead_in = words_of(sentence.lead_in)
    marks = _WORDS.find(lead_in + words_of(text))
    verb = _verb_of_training(marks, first_word=len(lead_in))
    if not verb or not can_state_a_fact(sentence) or is_about_children(context):
        return None
    tags = {mark.tag for mark in marks}
    if not _is_about_users_data(sentence, marks, verb):
        return None
    value, last = _value(marks, verb), index + bool(context.restated)
    if value in ("yes", "no") and (choice := _choice_after(sentences, last, value)):
        value, last = choice
    plainness = 2 * (verb.tag == "train") + len(tags & {"ai", "we", "data"})
    return plainness + (last > index), Statement("ai_training", value, index, last)


def _verb_of_training(marks: Sequence[Mark[str]], first_word: int) -> Mark[str] | None:
    """Any model can be trained, but "improve" counts only just before one that is called AI."""
    models = [mark for mark in marks if mark.tag in ("ai", "model")]
    own = [mark for mark in marks if mark.start >= first_word]
    for verb in (mark for mark in own if mark.tag == "train"):
        if any(abs(model.start - verb.start) <= _REACH_OF_TRAIN for model in models):
            return verb
    for verb in (mark for mark in own if mark.tag == "improve"):
        if any(0 <= m.start - verb.end <= _REACH_OF_IMPROVE for m in models if m.tag == "ai"):
            return verb
    return None


def _is_about_users_data(sentence: Sentence, marks: Sequence[Mark[str]], verb: Mark[str]) -> bool:
    tags = {mark.tag for mark in marks}
    heading = _WORDS.tags_in(sentence.context.heading)
    if tags & {"ban", "public", "others"} or "ban" in heading:
        return False
    if "opt_out" in tags:
        return True
    if "pointer" in tags:
        return False
    if sentence.lead_in and _is_negated(marks, verb):
        # Lists of what users may not do far outnumber lists of what the service will not.
        return marks[0].tag == "we" or _is_negated(marks, verb, len(words_of(sentence.lead_in)))
    is_a_purpose = "data" in heading or bool(sentence.context.row)
    return "data" in tags or (is_a_purpose and verb.tag == "train")


def _is_negated(marks: Sequence[Mark[str]], verb: Mark[str], first_word: int = 0) -> bool:
    return any(mark.tag == "not" and first_word <= mark.start < verb.start for mark in marks)


def _value(marks: Sequence[Mark[str]], verb: Mark[str]) -> str:
    tags = {mark.tag for mark in marks}
    if "opt_out" in tags:
        return "opt_out"
    if "opt_in" in tags:
        return "opt_in"
    return "no" if _is_negated(marks, verb) else "yes"


def _choice_after(sentences: Sequence[Sentence], index: int, value: str) -> tuple[str, int] | None:
    """Return a choice that the next sentences offer, with the index of the one that does."""
    for later in range(index + 1, min(index + 1 + _SENTENCES_TO_A_CHOICE, len(sentences))):
        sentence = sentences[later]
        if sentence.context.role != "statement" or sentence.bulleted:
            break
        words = words_of(sentence.text)
        tags = {mark.tag for mark in _WORDS.find(words)}
        is_next = later == index + 1 and training.OTHER_CHOICES.isdisjoint(words)
        if "train" not in tags and not is_next:
            continue
        if "opt_in" in tags:
            return "opt_in", later
        if "opt_out" in tags and value == "yes":
            return "opt_out", later
    return None
