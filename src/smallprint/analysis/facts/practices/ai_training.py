"""Find whether users' data trains artificial intelligence, and what choice they have."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from smallprint.analysis.facts.practices.english import training
from smallprint.analysis.facts.practices.passages import is_about_everyone, whole_lead_in
from smallprint.analysis.facts.practices.phrases import Mark, Phrases, words_of
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_WORDS = Phrases(training.WORDS)
_REACH_OF_TRAIN, _REACH_OF_IMPROVE = 20, 5
_REACH_OF_NOT = 4
_SENTENCES_TO_A_CHOICE = 2


def ai_training(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield the document's position. A choice anywhere in it qualifies a bare "yes" or "no"."""
    read = (_read(sentences, index) for index in range(len(sentences)))
    found = [each for _, each in sorted(filter(None, read), key=lambda each: -each[0])]
    outweighed = outweighed_positions({statement.value for statement in found})
    return (statement for statement in found if statement.value not in outweighed)


def outweighed_positions(stated: Set[str | int]) -> set[str]:
    """Return the positions that are only a part of the truth, given all that are stated."""
    if "opt_out" in stated:
        return {"yes", "no"}
    return {"no"} if stated & {"yes", "opt_in"} else set()


def _read(sentences: Sequence[Sentence], index: int) -> tuple[int, Statement] | None:
    """Return what the sentence states, after a figure for how plainly it does."""
    sentence, context = sentences[index], sentences[index].context
    text = context.restated or sentence.text
    if context.role != "statement" or not any(map(text.lower().__contains__, training.SCREEN)):
        return None
    lead_in = words_of(whole_lead_in(sentences, index))
    marks, heading = _WORDS.find(lead_in + words_of(text)), _WORDS.tags_in(context.heading)
    verb = _verb_of_training(marks, len(lead_in), heading)
    if not verb or not is_about_everyone(sentence):
        return None
    if not _is_about_users_data(sentence, marks, verb, heading):
        return None
    tags = {mark.tag for mark in marks}
    value, last = _value(marks, verb), index + bool(context.restated)
    if value in ("yes", "no") and (choice := _choice_after(sentences, last, value)):
        value, last = choice
    if value == "no" and "some_data" in tags and "your" not in tags:
        return None  # A promise about "this data" leaves the rest of it open.
    plainness = 2 * (verb.tag != "improve") + len(tags & {"ai", "we", "data", "your"})
    return plainness + (last > index), Statement("ai_training", value, index, last)


def _verb_of_training(
    marks: Sequence[Mark[str]], first_word: int, heading: set[str]
) -> Mark[str] | None:
    """Any model can be trained, but "improve" counts only just before one that is called AI."""
    models = [mark for mark in marks if mark.tag in ("ai", "model")]
    own = [mark for mark in marks if mark.start >= first_word]
    for verb in (mark for mark in own if mark.tag in ("train", "train_ai")):
        is_of_a_model = any(abs(model.start - verb.start) <= _REACH_OF_TRAIN for model in models)
        if is_of_a_model or verb.tag == "train_ai" or "ai" in heading:
            return verb
    for verb in (mark for mark in own if mark.tag == "improve"):
        if any(0 <= m.start - verb.end <= _REACH_OF_IMPROVE for m in models if m.tag == "ai"):
            return verb
    return None


def _is_about_users_data(
    sentence: Sentence, marks: Sequence[Mark[str]], verb: Mark[str], heading: set[str]
) -> bool:
    tags = {mark.tag for mark in marks}
    if tags & {"ban", "others"} or ("public" in tags and "your" not in tags):
        return False
    if "opt_out" in tags:
        return True
    names_data = bool(tags & {"data", "some_data", "your"})
    used = {mark.tag for mark in marks if mark.start < verb.start}
    if "feedback" in used and used.isdisjoint({"data", "your"}):
        return False
    is_ours = bool(tags & {"we", "your"})
    if "pointer" in tags or ("ban" in heading and not is_ours):
        return False
    if not sentence.lead_in and _is_an_order(sentence):
        return False
    is_a_purpose = "data" in heading or bool(sentence.context.row)
    is_used = "use" in tags or "your" in tags or ("we" in tags and verb.tag != "improve")
    if verb.tag == "train_ai" and not is_ours:
        return False
    return (is_used and names_data) or (is_a_purpose and verb.tag == "train")


def _is_an_order(sentence: Sentence) -> bool:
    return sentence.text.lower().startswith(training.OPENS_AN_ORDER)


def _is_negated(marks: Sequence[Mark[str]], verb: Mark[str]) -> bool:
    """Whether the verb's own clause has a "not" before a verb of using, or a "no"."""
    is_negated = False
    for mark, following in pairwise(marks):
        if mark.start >= verb.start:
            break
        is_before_a_verb = following.tag in ("use", "train", "train_ai", "improve")
        if mark.tag == "not" and is_before_a_verb and following.start - mark.end <= _REACH_OF_NOT:
            is_negated = True
        elif mark.tag in ("no", "but"):
            is_negated = mark.tag == "no"
    return is_negated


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
