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
        ("We use data that does not identify you to train our models.", "yes"),
        ("When you ask a question, we use the conversation to improve our AI.", "yes"),
        ("We use chat logs to improve our models.", "yes"),
        (
            "We may license your posts to partners, who may use them to train their AI models.",
            "yes",
        ),
        ("We use your content to train our AI. You can turn off notifications in settings.", "yes"),
        ("We train AI on your chats. With your consent, we also send you offers.", "yes"),
        ("# Purposes\n\nTo train our algorithms and machine learning models.", "yes"),
        ("We analyse your content using machine learning in order to improve our service.", "yes"),
        ("Except where prohibited by law, we may use your content to train AI.", "yes"),
        ("You may object to the use of your personal data for training our models.", "opt_out"),
        ("You can ask us not to use your content to train our models.", "opt_out"),
        ("Unless you tell us otherwise, we may use your designs to train our AI.", "opt_out"),
        ("We use your prompts to train our models. You can change this in Settings.", "opt_out"),
        ("If you opt in, we use your photos to train our AI, and you may opt out later.", "opt_in"),
        ("We will not train AI on Customer Content unless Customer has agreed.", "opt_in"),
        ("We will ask for your permission before using your content to train AI.", "opt_in"),
        ("We do not use your data to train AI, so there is no need to opt out.", "no"),
        ("We do not use your content, including but not limited to files, to train AI.", "no"),
        ("Your data will not be used for model training by us or by our AI providers.", "no"),
        ("Your conversations are excluded from model training.", "no"),
        ("While we don't sell personal data, we do use it to train our AI.", "yes"),
        ("We train AI on your chats. You can disable your account at any time.", "yes"),
        ("You can choose not to have your data used to train our AI.", "opt_out"),
        ("| Purpose | Basis |\n|---|---|\n| To train our AI on your chats | Consent |", "opt_in"),
        ("We do not use your data to train AI, and our vendors are prohibited from it.", "no"),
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
        "Our vendors will not use your prompts to train their models.",
        "For Enterprise plans, we do not use your content to train our models.",
        "We do not use children's data to train AI models.",
        "We do not consent to the use of our content for training AI models.",
        "You may fine-tune models using your data.",
        "Our service lets you build AI agents trained on your documents.",
        "Our algorithm uses your heart rate to adjust your training.",
        "We provide training, consulting and AI services to our customers.",
        "We use your data to improve search with AI.",
        "This policy explains how we use your data to train our models.",
        "We use synthetic data to train our models.",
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


def test_an_offer_to_opt_in_adds_nothing_to_an_opt_out():
    text = (
        "You can opt out of our use of your chats to train our models.\n\n# Beta\n\n"
        "If you opt in, we also use your drafts to train our models."
    )
    assert values_in(text) == {"opt_out"}


def test_a_mere_mention_of_machine_learning_does_not_outweigh_a_promise():
    text = (
        "We analyse your content to improve our service through machine learning. "
        "We never use your content to train AI."
    )
    assert values_in(text) == {"no"}
