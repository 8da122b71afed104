"""Decide whether a text is one that the model can judge, and split it if so."""

from dataclasses import replace

from smallprint.report import Document
from smallprint.text.language import ENGLISH, detect_language
from smallprint.text.sentences import Sentence, split_sentences

MAX_SENTENCES = 30_000


def screen(document: Document) -> tuple[Document, list[Sentence]]:
    """Return the document with its final status and language, and the sentences to score."""
    if document.text is None:
        return document, []
    sentences = split_sentences(document.text, most=MAX_SENTENCES + 1)
    if not sentences:
        message = "There are no words in it. Check that the policy's text was saved or pasted."
        return replace(document, status="empty", message=message), []
    if len(sentences) > MAX_SENTENCES:
        message = f"The limit is {MAX_SENTENCES:,} sentences. Split it into smaller files."
        return replace(document, status="too_large", message=message), []
    document = replace(document, language=detect_language(document.text))
    if document.language != ENGLISH:
        message = (
            f'The text seems to be in the language "{document.language}", and the model reads '
            "only English. Use the policy's English version."
        )
        return replace(document, status="unsupported_language", message=message), []
    return document, sentences
