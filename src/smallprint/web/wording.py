"""Say why a document was refused, to a visitor who has no command line and no settings."""

import re

from smallprint.render.outline import document_names, printable
from smallprint.report import Document, Report
from smallprint.text.language import ENGLISH, language_name

_SENTENCE_BREAK = re.compile(r"(?<=[.!?]) (?=[A-Z])")
# A flag, a command, an environment variable, or the server's own connection.
_FOR_OPERATORS = re.compile(r" --[a-z]|`| [A-Z]+(?:_[A-Z]+)+\b| proxy[ .]| your connection\b")
_PLAINER = {
    re.compile(r"(?<= answered )\d{3} ([A-Z][A-Za-z' -]*?)(?=[.,]| and asked)"): r"“\1”",
    re.compile(r"(?<= answered )\d{3}\b"): "with an error",
    re.compile(r'the language "[\w-]+"'): "another language",
    re.compile(r"not text but [\w.+-]+/[\w.+-]*\w"): "not text",
}
_CHECK_IT = "Check the address, or paste the policy's text."
_COPY_IT = "Open the policy in your browser, copy its text, and paste that."


def problems(report: Report) -> list[str]:
    return [
        f"{name} was not analysed. {reason(document)}"
        for name, document in zip(document_names(report), report.documents, strict=True)
        if document.status != "ok"
    ]


def reason(document: Document) -> str:
    """Return the document's message, with other advice in place of any that is for operators."""
    if document.status == "model_unavailable":
        return f"This server cannot read {language_name(document.language or ENGLISH)} just now."
    message = printable(document.message or "")
    for pattern, plainer in _PLAINER.items():
        message = pattern.sub(plainer, message)
    sentences = _SENTENCE_BREAK.split(message)
    kept = [sentence for sentence in sentences if not _FOR_OPERATORS.search(sentence)]
    if kept == sentences:
        return message
    return " ".join([*kept, _CHECK_IT if document.status == "unreachable" else _COPY_IT])
