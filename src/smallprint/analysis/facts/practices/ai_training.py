"""Find whether users' data trains artificial intelligence, and what choice they have."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from smallprint.analysis.facts.practices.english import training
from smallprint.analysis.facts.practices.passages import is_about_everyone, whole_lead_in
from smallprint.analysis.facts.practices.phrases import Phrases, words_of
from smallprint.analysis.facts.practices.training_choices import (
    choice_after,
    is_negated,
    position_on,
    rests_on_consent,
)
from smallprint.analysis.facts.practices.training_mentions import (
    Mention,
    Plainness,
    mentions_of_training,
)
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_PARTIES, _HEADINGS = Phrases(training.PARTIES), Phrases(training.HEADINGS)
_OWN_CONDUCT = Phrases(training.OWN_CONDUCT)


class _Reading(NamedTuple):
    statement: Statement
    plainness: Plainness
    is_negated: bool
    # Among equally plain sentences, the one that names the most is the best quote.
    detail: int


def ai_training(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield the document's position. A choice anywhere in it qualifies a bare "yes" or "no"."""
    read = filter(None, (_read(sentences, index) for index in range(len(sentences))))
    readings = sorted(read, key=lambda each: (-each.plainness, -each.detail))
    found = [each.statement for each in readings if not _is_an_aside(each, readings)]
    outweighed = outweighed_positions({statement.value for statement in found})
    return (statement for statement in found if statement.value not in outweighed)


def outweighed_positions(stated: Set[str | int]) -> set[str]:
    """Return the positions that are only a part of the truth, given all that are stated."""
    if "opt_out" in stated:
        return {"yes", "no"}
    return {"no"} if stated & {"yes", "opt_in"} else set()


def _is_an_aside(reading: _Reading, readings: Sequence[_Reading]) -> bool:
    """Whether the document's main position is in another sentence."""
    if reading.plainness == Plainness.IMPROVES_BY_MACHINE_LEARNING:
        return readings[0].plainness > reading.plainness
    # Where training is the default, an opt-in is for one more kind of data or account.
    is_an_offer = reading.statement.value == "opt_in" and not reading.is_negated
    return is_an_offer and any(each.statement.value == "opt_out" for each in readings)


def _read(sentences: Sequence[Sentence], index: int) -> _Reading | None:
    sentence, context = sentences[index], sentences[index].context
    text = context.restated or sentence.text
    if context.role != "statement" or not any(
        map(f" {text.lower()}".__contains__, training.SCREEN)
    ):
        return None
    lead_in = words_of(whole_lead_in(sentences, index))
    words = lead_in + words_of(text)
    mentions = mentions_of_training(words, len(lead_in), context.heading)
    if not mentions or not is_about_everyone(sentence):
        return None
    mention, last = mentions[0], index + bool(context.restated)
    value, is_denied = position_on(words, mention.at), is_negated(words, mention.at)
    tags = _parties(words, mention)
    if _is_another_matter(sentence, tags, value, is_denied=is_denied):
        return None
    if not _uses_users_data(sentence, tags, mention, value):
        return None
    if value == "yes" and rests_on_consent(context.row):
        value = "opt_in"
    if value in ("yes", "no") and (choice := choice_after(sentences, last, value)):
        value, last = choice
    detail = len(tags & {"we", "data", "users_data"}) + (last > index)
    statement = Statement("ai_training", value, index, last)
    return _Reading(statement, mention.plainness, is_denied, detail)


def _parties(words: Sequence[str], mention: Mention) -> set[str]:
    """A ban that follows the service's own statement is one more rule, and does not undo it."""
    is_own = bool(_OWN_CONDUCT.tags_in(" ".join(words[: mention.at + 1])))
    return {
        mark.tag
        for mark in _PARTIES.find(words)
        if not (is_own and mark.tag == "ban" and mark.start > mention.at)
    }


def _is_another_matter(sentence: Sentence, tags: Set[str], value: str, *, is_denied: bool) -> bool:
    """Whether it is a rule for users, another company's practice, or a promise for one case."""
    own_conduct = _OWN_CONDUCT.tags_in(sentence.text)
    if "ban" in tags and (is_denied or "uses" not in own_conduct):
        return True
    if "user_trains" in tags and "licence" not in tags and not own_conduct:
        return True
    if "pointer" in tags and value in ("yes", "no"):
        return True
    if "own_content" in tags and "users_data" not in tags:
        return True
    is_an_order = not sentence.lead_in and sentence.text.lower().startswith(training.OPENS_AN_ORDER)
    if is_an_order and (is_denied or "users_data" not in tags):
        return True
    if "ban" in _HEADINGS.tags_in(sentence.context.heading) and "we" not in tags:
        return True
    is_passed_on = "licence" in tags or {"share", "we"} <= tags
    if "others" in tags and not own_conduct and (is_denied or not is_passed_on):
        return True
    is_partial = "one_case" in tags or ("some_data" in tags and "users_data" not in tags)
    return is_denied and is_partial


def _uses_users_data(sentence: Sentence, tags: Set[str], mention: Mention, value: str) -> bool:
    if tags & {"other_sources", "feedback"} and "users_data" not in tags:
        return False
    names_users_data = bool(tags & {"users_data", "personal_data"})
    if mention.plainness == Plainness.IMPROVES_BY_MACHINE_LEARNING:
        return value == "yes" and any(
            map(sentence.text.lower().__contains__, training.USERS_CONTENT)
        )
    if value == "opt_out" or "licence" in tags:
        return True
    names_data = names_users_data or bool(tags & {"data", "some_data"})
    is_used = bool(tags & {"use", "share"})
    if mention.plainness == Plainness.IMPROVES_A_MODEL:
        is_stated = is_used and names_data
    elif value == "yes":
        is_stated = (names_users_data and "we" in tags) or (is_used and names_data)
    else:
        is_stated = names_data
    return is_stated or (value == "yes" and _is_a_listed_purpose(sentence, tags, mention))


def _is_a_listed_purpose(sentence: Sentence, tags: Set[str], mention: Mention) -> bool:
    context = sentence.context
    if context.row:
        return mention.plainness == Plainness.TRAINS_A_MODEL or "we" in tags
    is_an_item = sentence.bulleted or sentence.text.lower().startswith(training.OPENS_A_PURPOSE)
    headings = _HEADINGS.tags_in(f"{context.outer_heading} | {context.heading}")
    return (is_an_item or "we" in tags) and "purposes" in headings
