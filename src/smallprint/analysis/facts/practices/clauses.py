"""Follow a sentence's clauses, to tell what it says of the data named at each place."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from smallprint.analysis.facts.practices.english import collecting
from smallprint.analysis.facts.practices.phrases import Mark, Phrases

# "open" means that no verb has said anything yet. "silent" rules out a Fact either way.
Stance = Literal["open", "collects", "is_given", "uses", "denies", "silent"]

_CLAUSE_WORDS = Phrases(collecting.CLAUSE_WORDS)
_SUBJECTS = ("we", "you", "others")
_VERBS = ("collect", "handle", "give", "use")
_HAS_IT = ("collects", "is_given")
_REACH_OF_NOT, _REACH_OF_NO, _REACH_OF_A_SUBJECT = 4, 8, 6


@dataclass(frozen=True, slots=True)
class _Clause:
    stance: Stance = "open"
    subject: str = ""
    is_negated: bool = False


class Clauses:
    """`names` are the places of companies' names among the words."""

    def __init__(self, words: Sequence[str], names: Sequence[Mark[str]] = ()) -> None:
        self._words = words
        brackets = [Mark(word, at, at + 1) for at, word in enumerate(words) if word in "()"]
        marks = [*_CLAUSE_WORDS.find(words), *names, *brackets]
        self._marks = sorted(marks, key=lambda mark: mark.start)
        self._clauses = self._read()

    @property
    def last_stance(self) -> Stance:
        return self._clauses[-1].stance

    def stance_on(self, data: Mark[str]) -> Stance:
        if self._words[data.end :][-2:] in collecting.ANSWERED_NO:
            return "denies" if len(self._words) - data.end <= _REACH_OF_NOT else "silent"
        place = bisect_right(self._marks, data.start - 1, key=lambda mark: mark.start)
        clause, previous = self._clauses[place], self._marks[place - 1] if place else None
        follows_no = previous and previous.tag in ("not", "without") and clause.stance != "denies"
        if previous and follows_no and self._is_near(previous, data):
            is_denial = self._words[previous.start] in collecting.DENIALS
            if is_denial and clause.stance == "collects" and clause.subject == "we":
                return "denies"
            return self._passive(data, place, is_negated=True) or "silent"
        opens_a_clause = ";" in self._words[max(data.start - 2, 0) : data.start - 1]
        if clause.stance == "open" or opens_a_clause:
            return self._passive(data, place, is_negated=False) or clause.stance
        return clause.stance

    def _is_near(self, mark: Mark[str], data: Mark[str]) -> bool:
        """Whether only other items stand between them, as in "no name, age or gender"."""
        between = self._words[mark.end : data.start]
        if "|" in between:
            return False
        is_in_a_list = len(between) <= _REACH_OF_NO and collecting.AND_NOT.intersection(
            between[-1:]
        )
        return len(between) <= 2 or bool(is_in_a_list)

    def _passive(self, data: Mark[str], place: int, *, is_negated: bool) -> Stance | None:
        """Read the verb that follows the data, as in "Your location is never collected"."""
        for mark in self._marks[place:]:
            if mark.start < data.end or mark.tag in ("(", ")", "include", "nothing"):
                continue
            if mark.tag == "use" and "|" in self._words[data.end : mark.start]:
                return None  # Another cell's "not shared" leaves the data collected.
            if mark.tag == "not":
                is_negated = True
            elif mark.tag in _VERBS and self._is_passive(mark):
                if self._words[mark.end : mark.end + 2] in collecting.BY_OTHERS:
                    return "silent"
                return _stance(mark.tag, "" if mark.tag == "give" else "we", is_negated=is_negated)
            elif is_negated or mark.tag in ("but", "unless", "define"):
                return "silent" if is_negated or mark.tag == "define" else None
        return None

    def _is_passive(self, verb: Mark[str]) -> bool:
        before = self._words[max(verb.start - 3, 0) : verb.start]
        is_a_participle = self._words[verb.start].endswith(collecting.PARTICIPLE_ENDINGS)
        return is_a_participle and not collecting.BEFORE_A_PARTICIPLE.isdisjoint(before)

    def _read(self) -> list[_Clause]:
        """Return the clause that holds before each mark, and then the one after the last."""
        clauses, outside = [_Clause()], []
        for index, mark in enumerate(self._marks):
            clause = clauses[-1]
            if mark.tag == "(":
                outside.append(clause)
            elif mark.tag == ")":
                clause = outside.pop() if outside else clause
            else:
                clause = self._after(index, clause)
            clauses.append(clause)
        return clauses

    def _after(self, index: int, clause: _Clause) -> _Clause:
        mark = self._marks[index]
        if mark.tag in _SUBJECTS:
            return self._after_subject(index, clause)
        if mark.tag == "not" and self._denies_a_verb(index):
            return _Clause("silent", clause.subject or self._who_denies(mark), is_negated=True)
        if mark.tag in ("except", "only") and clause.is_negated:
            return _Clause("collects" if clause.stance == "denies" else "open", clause.subject)
        if mark.tag == "except":
            return replace(clause, stance="silent")
        if mark.tag in ("but", "unless") and clause.is_negated:
            return _Clause("silent" if mark.tag == "unless" else "open")
        if mark.tag == "define" and clause.stance == "open":
            return replace(clause, stance="silent")
        if mark.tag in _VERBS:
            return self._after_verb(index, clause)
        return clause

    def _who_denies(self, negation: Mark[str]) -> str:
        """The service says "Fernpost does not…" or "…is not collected". "Do not…" is an order."""
        is_passive = self._words[negation.end : negation.end + 1] == [collecting.COLLECTED]
        follows_a_name = negation.start == 2 and self._words[1] in collecting.AFTER_A_COMPANY
        return "we" if is_passive or follows_a_name else "unknown"

    def _after_subject(self, index: int, clause: _Clause) -> _Clause:
        mark = self._marks[index]
        before = self._words[mark.start - 1] if mark.start else "."
        if before in collecting.PREPOSITIONS or not self._is_followed_by_a_verb(index):
            return clause
        if before in collecting.CLAUSE_OPENERS or not clause.subject:
            # The "we" of "nor do we" follows no opener, so its negation stands.
            is_negated = clause.is_negated and before not in collecting.CLAUSE_OPENERS
            return _Clause(clause.stance, mark.tag, is_negated)
        is_inside_a_denial = clause.is_negated or clause.subject == "others"
        return clause if is_inside_a_denial else replace(clause, subject=mark.tag)

    def _after_verb(self, index: int, clause: _Clause) -> _Clause:
        mark = self._marks[index]
        # In "Fernpost logs your visits", an unknown name is taken for the service's own.
        follows_a_name = mark.start == 1 and self._words[1].endswith("s")
        subject = clause.subject or ("we" if follows_a_name else "")
        stance = _stance(mark.tag, subject, is_negated=clause.is_negated)
        if clause.is_negated:
            if not self._continues_a_denial(index):
                is_a_purpose = self._words[mark.start - 1] == collecting.IN_ORDER_TO
                return replace(clause, stance="silent") if is_a_purpose else clause
            if clause.stance == "denies" and self._follows_a_verb(index):
                return clause  # "We do not collect or share" still denies collecting.
        elif stance == "open" or (clause.stance in _HAS_IT and stance in ("uses", "is_given")):
            return clause
        return replace(clause, stance=stance)

    def _is_followed_by_a_verb(self, index: int) -> bool:
        end = self._marks[index].end
        for mark in self._marks[index + 1 : index + 4]:
            if mark.tag in (*_VERBS, "not") and mark.start - end <= _REACH_OF_A_SUBJECT:
                return self._marks[index].tag == "we" or "," not in self._words[end : mark.start]
            if mark.tag in ("we", "you"):
                break
        return False

    def _denies_a_verb(self, index: int) -> bool:
        """The "not" of "data that does not identify you, such as…" denies no collecting."""
        mark = self._marks[index]
        before = self._words[max(mark.start - 2, 0) : mark.start]
        follows_a_subject = not collecting.BEFORE_A_DENIAL.isdisjoint(before[-1:])
        if follows_a_subject and collecting.OPENS_AN_ASIDE.isdisjoint(before):
            return True
        return any(
            later.tag in _VERBS and later.start - mark.end <= _REACH_OF_NOT
            for later in self._marks[index + 1 : index + 3]
        )

    def _continues_a_denial(self, index: int) -> bool:
        before = self._words[self._marks[index].start - 1]
        previous = self._marks[index - 1]
        between = self._words[previous.end : self._marks[index].start]
        follows_not = previous.tag == "not" and collecting.BETWEEN_VERBS.issuperset(between)
        return (
            follows_not or before in collecting.BEFORE_A_DENIED_VERB or self._follows_a_verb(index)
        )

    def _follows_a_verb(self, index: int) -> bool:
        previous, mark = self._marks[index - 1], self._marks[index]
        between = self._words[previous.end : mark.start]
        return previous.tag in _VERBS and collecting.BETWEEN_VERBS.issuperset(between)


def _stance(verb: str, subject: str, *, is_negated: bool) -> Stance:
    if subject == "others":
        return "is_given" if verb == "give" and not is_negated else "silent"
    if is_negated:
        return "denies" if verb in ("collect", "handle") and subject == "we" else "silent"
    if verb == "give":
        return "open" if subject == "we" else "is_given"
    if subject == "you" or (verb == "handle" and not subject):
        return "open"
    return "uses" if verb == "use" else "collects"
