"""Tell a denial of collecting that holds for a whole service from one that holds for a part."""

from collections.abc import Sequence

from smallprint.analysis.facts.practices.companies import Companies
from smallprint.analysis.facts.practices.english import denials
from smallprint.analysis.facts.practices.phrases import Phrases, words_of
from smallprint.text.sentences import Sentence

_LIMITS = Phrases({"limit": denials.LIMITS})
_PARTS = Phrases({"part": denials.PARTS})
_NO_CASE = Phrases({"no_case": denials.OPENS_NO_CASE})
_HEADINGS = Phrases({"part": f"{denials.PARTS}, {denials.LIMITING_HEADINGS}"})


def has_a_limit(words: Sequence[str]) -> bool:
    return bool(_LIMITS.find(words))


def holds_for_a_part(
    sentence: Sentence, words: Sequence[str], data_type: str, companies: Companies
) -> bool:
    """Whether it is for one tool, feature, group or occasion. `words` include the lead-in's."""
    context = sentence.context
    if has_a_limit(words) or _HEADINGS.tags_in(context.heading):
        return True
    if _opens_with_a_case(words) or _is_another_companys(sentence, companies):
        return True
    # Most services handle such data somewhere, so its denial is seldom about more than the tool or
    # occasion just named. A payment processor, though, takes all of a service's payments.
    if data_type not in denials.EVERYDAY_TYPES:
        return False
    follows_an_occasion = context.before.lower().startswith(denials.OPENS_AN_OCCASION)
    return follows_an_occasion or bool(_PARTS.tags_in(f"{context.before} | {sentence.text}"))


def _opens_with_a_case(words: Sequence[str]) -> bool:
    return words[0] in denials.OPENS_A_CASE and not _NO_CASE.find(words[:3])


def _is_another_companys(sentence: Sentence, companies: Companies) -> bool:
    name, _, rest = sentence.text.partition(" ")
    is_the_subject = words_of(rest[:20])[:2] in denials.AFTER_A_SUBJECT
    return is_the_subject and companies.is_known_to_be_another(name)
