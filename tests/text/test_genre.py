import pytest

from smallprint.text.reading import read_text
from smallprint.text.screening import screen
from smallprint.training.data.documents import benchmark_labels

RECIPE = """Home | Recipes | Privacy Policy | Terms

Chewy oat cookies

We make these cookies every winter, and you can keep them in a tin for a week. Heat the oven to
180 C. Beat the butter with the sugar until it is pale. Add the egg, then fold in the oats and the
flour. Roll the dough into balls and space them on a tray. Bake the cookies for twelve minutes, and
let them cool before you share them.

© 2026 Crumb Club. All rights reserved."""
ARTICLE = (
    "Regulator fines shop over privacy lapses. "
    + "The authority said on Monday that the chain had collected personal data without consent. "
    "A spokesman declined to comment on the dispute, and the court will hear it in May. " * 6
)
SHORT_POLICY = """Privacy

Pebble is a small app made by two people. It keeps your notes on your phone, and we never see them.
If you write to us, we keep your email address for a year so that we can answer, and then we delete
it. We do not sell or share your information. Our site uses no cookies and no analytics. To stop
spam, the contact form asks you to verify that you are human, and you must enable JavaScript for
that. If something went wrong, you have the right to a copy of your data. We will post any change to
this policy here, a month before it applies."""


def screened(text):
    return screen(read_text(text, "text"))[0]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (RECIPE, "not_a_policy"),
        (ARTICLE, "not_a_policy"),
        ("404 Not Found\nnginx", "not_a_policy"),
        ("Oops! We can’t find the page you asked for. Go home.", "not_a_policy"),
        (
            "We use cookies to personalise content and ads and to analyse our traffic. By "
            "continuing to browse, you agree to our cookie policy. Accept all",
            "not_a_policy",
        ),
        ("This website uses cookies to ensure you get the best experience.", "not_a_policy"),
        ("By clicking “Accept”, you agree to the storing of cookies for ads.", "not_a_policy"),
        ("Our site uses cookies. You can change your choice. Accept | Settings", "not_a_policy"),
        ("Sorry, this page isn't available.", "not_a_policy"),
        ("Private analytics. No cookies. Start your free trial. Book a demo.", "not_a_policy"),
        ("Checking your browser before accessing lantern.example. Please wait.", "blocked"),
        ("Access Denied\nYou don't have permission to access this server.", "blocked"),
        ("Sign in to continue\nEmail\nPassword\nForgot your password?", "blocked"),
        ("You need to enable JavaScript to run this app.", "needs_javascript"),
    ],
    ids=lambda value: value[:20],
)
def test_stand_ins_are_refused_with_advice(text, status):
    document = screened(text)
    assert document.status == status
    assert "give" in document.message.lower()


@pytest.mark.parametrize(
    "text",
    [
        SHORT_POLICY,
        "We use third-party cookies for advertising.",
        "We use third-party cookies to provide a better experience.",
        "We may ask you to verify that you are human before you post.",
        "Privacy\n\nI made this game. It has no ads. Scores stay on your phone. "
        + "Have fun. " * 50,
        "Our source code is open.",
        "We will never:\n- spy on you\n- be rude\n- go away",
    ],
    ids=lambda value: value[:20],
)
def test_short_policies_and_single_clauses_are_accepted(text):
    assert screened(text).status == "ok"


def test_under_one_in_a_hundred_real_policies_is_refused(real_validation):
    corpus = real_validation
    texts = [corpus.documents[labels.id].text for labels in benchmark_labels(corpus)[::2]]
    assert sum(screened(text).status != "ok" for text in texts) < len(texts) / 100
