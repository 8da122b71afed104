import pytest

from smallprint.analysis.facts.practices.ai_training import ai_training
from smallprint.text.context.outline import sentences_in_context


def values_in(text):
    return {each.value for each in ai_training(sentences_in_context(text))}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("We use your posts to train our AI models.", "yes"),
        ("Your conversations may be used to fine-tune language models.", "yes"),
        ("Our models are trained on user content.", "yes"),
        ("We use your data to:\n\n- send receipts\n- improve our machine learning systems", "yes"),
        ("You grant us a licence to use your content, including to train AI.", "yes"),
        ("We do not sell your data, but we use it to train our models.", "yes"),
        ("We do not sell your data, and we may use your data to train our models.", "yes"),
        ("We train AI on your chats. You cannot opt out of this.", "yes"),
        ("We train AI on your chats. You can opt out of marketing emails.", "yes"),
        ("We train our models on your prompts unless you opt out.", "opt_out"),
        ("We train our models on your prompts. You can turn this off in Settings.", "opt_out"),
        ("If you do not want us to use your files to train our models, tell us.", "opt_out"),
        ("If you opt out, we will not use your content to train our models.", "opt_out"),
        ("We use your notes to train AI only if you opt in.", "opt_in"),
        ("We will not train models on your data without your consent.", "opt_in"),
        ("We will not use music to train models without its maker's express consent.", "opt_in"),
        ("We do not train AI on your files by default. You can opt in at any time.", "opt_in"),
        ("We never use your content to train artificial intelligence.", "no"),
        ("We don't train on your data.", "no"),
        ("Your messages are not used for AI training.", "no"),
        ("No customer data is used to train machine learning models.", "no"),
        ("Fernpost will not use your photos to train AI.", "no"),
        ("We will never:\n\n- sell your data\n- use your content to train AI", "no"),
        ("Do you train AI on my data?\n\nNo.", "no"),
        ("# Artificial intelligence\n\nYour files are never used for training.", "no"),
    ],
)
def test_reads_the_position(text, value):
    assert values_in(text) == {value}


@pytest.mark.parametrize(
    "text",
    [
        "You may not use our content to train AI models.",
        "Do not use the site's content to train a language model.",
        "You agree not to:\n\n- use any data from the service to train machine learning models",
        "Scraping our data for AI training is prohibited.",
        "Third parties may not use our content to train AI.",
        "Using the service's output to train models is not permitted.",
        "We record your calls for quality and training purposes.",
        "We use your feedback to train our staff on our business model.",
        "We may use your feedback to improve our AI.",
        "We read your calendar. This data is not used to train generalized AI models.",
        "Users may only use the data settings that we offer, such as model training.",
        "We may use your feedback to improve our AI, even if it is about an output.",
        "We use AI to recommend songs to you.",
        "We train our models on publicly available information.",
        "Other companies may use your data to train their own models.",
        '"Model" means software that is trained on data.',
        "Welcome.\n\n# Training AI on your data\n\nSee below.",
    ],
)
def test_finds_nothing_in(text):
    assert values_in(text) == set()


def test_quotes_the_opt_out_with_the_practice():
    text = "Hello. We train our AI on your chats. You may opt out at any time. Goodbye."
    [statement] = ai_training(sentences_in_context(text))
    assert (statement.value, statement.first, statement.last) == ("opt_out", 1, 2)


def test_an_opt_out_elsewhere_qualifies_a_bare_yes():
    text = "We train our AI on your chats.\n\n# Choices\n\nYou can opt out of model training."
    assert values_in(text) == {"opt_out"}
