"""ToS;DR's grade formula."""

from typing import Literal, get_args

Letter = Literal["A", "B", "C", "D", "E"]
LETTERS: tuple[Letter, ...] = get_args(Letter)


def grade_letter(good: int, bad: int, blocker: int) -> Letter | None:
    """Return the letter for these counts of Cases. Neutral Cases and weights play no part."""
    balance = good - bad - 3 * blocker
    if good + bad + blocker == 0:
        return None
    if balance <= -10 or blocker > good:
        return "E"
    if blocker >= 3 or bad > good:
        return "D"
    if balance < 5:
        return "C"
    return "B" if bad else "A"
