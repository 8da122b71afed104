import pytest

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.text.context.outline import sentences_in_context


@pytest.mark.parametrize(
    ("text", "can"),
    [
        ("# Retention\n\nWe keep logs for a month.", True),
        ("# Children\n\nYou must be 13 to join.", True),
        ("# Business partners\n\nWe share your name with them.", True),
        ("We keep the data of users and job applicants for a year.", True),
        ("Welcome to Fernpost.\n\n# Email address", False),
        ("| Data | Collected |\n|---|---|\n| Fingerprints | No |", False),
        ("# Job applicants\n\nWe keep your file for a year.", False),
        ("# Job applicants\n\n## Retention\n\nWe keep your file for a year.", False),
        ("# Information for suppliers\n\nWe keep your file for a year.", False),
        ("If you apply for a job, we keep your file for a year.", False),
    ],
)
def test_which_sentences_can_state_a_fact(text, can):
    assert can_state_a_fact(sentences_in_context(text)[-1]) == can
