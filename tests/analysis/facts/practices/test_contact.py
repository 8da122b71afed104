import pytest

from smallprint.analysis.facts.practices.contact import privacy_contacts
from smallprint.text.context.outline import sentences_in_context


@pytest.mark.parametrize(
    ("text", "mailboxes"),
    [
        ("Write to Privacy@fernpost.example.", ["privacy"]),
        ("To exercise your rights, email help@fernpost.example.", ["help"]),
        ("Ask [our DPO](mailto:ana@fernpost.example) at ana@fernpost.example.", ["ana"]),
        ("For privacy questions, contact:\n\nFernpost Ltd\n\nEmail: hi@fernpost.example", ["hi"]),
        (
            "Or use dpo@fernpost.example. Send privacy requests to us at a@fernpost.example.",
            ["a", "dpo"],
        ),
        ("Questions about these terms go to legal@fernpost.example.", []),
        ("Send copyright notices to agent@fernpost.example.", []),
        ("You can email the Data Protection Commissioner at info@regulator.example.", []),
        ("Contact our payment provider at privacy@cardwick.example.", []),
        ("Your personal data includes addresses like jo@mail.example.", []),
    ],
)
def test_finds_privacy_addresses_best_first(text, mailboxes):
    found = [each.value for each in privacy_contacts(sentences_in_context(text))]
    assert found == [f"{mailbox}@fernpost.example" for mailbox in mailboxes]
