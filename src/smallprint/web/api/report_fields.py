"""Describe the fields of the report's own types, which know nothing of the API."""

_OF_A_SPAN = {
    "document": "The index in `documents` of the document that has the quote.",
    "start": "The offset in the document's text at which the quote starts.",
    "end": "The offset just past the quote's last character.",
    "quote": "The document's exact words, `text[start:end]`.",
    "lead_in": 'For a list item, the cleaned words that introduce it, such as "We will never:".',
    "heading": "The heading that the quote comes under, cleaned. Null if there is none.",
    "page": "The page of a PDF on which the quote starts, from 1. Null in other formats.",
    "score": "How well the quote shows the Case, from 0 to 1. It is not a probability.",
}

DESCRIPTIONS = {
    "Passage": _OF_A_SPAN,
    "Finding": {
        **_OF_A_SPAN,
        "case_id": "ToS;DR's id of the Case, which is a yes/no statement about a service.",
        "title": "The Case's statement.",
        "topic": "The title of the Topic that the Case is under.",
        "rating": "How the Case bears on users. `blocker` is the worst.",
        "threshold": "The score from which this Case is found.",
        "found": "Whether `score` reaches `threshold`. It is false only with `all`.",
        "level": "How sure the finding is. Null if it is not found.",
        "probability": "The chance that the quote proves its Case. Earlier models give null.",
        "shown": "Whether the finding is sure enough to tell a reader.",
        "counts_toward_grade": "False if it is neutral, experimental, outweighed or too unsure.",
        "not_counted_because": "Why it does not count toward the grade. Null if it does.",
        "commonness": "The estimated share of present-day services that have the Case, or null.",
        "experimental": "Whether the model has yet to show that it finds this Case reliably.",
        "conflicts_with": "The Case ids of the stronger findings that contradict this one.",
        "more_passages": "Up to three other spans that reach the threshold.",
    },
    "Fact": {
        **{name: words for name, words in _OF_A_SPAN.items() if name != "score"},
        "kind": "What the value is, such as a period of `retention`.",
        "value": "A type of data, an ISO 8601 duration, an age, and so on, by `kind`.",
        "subject": "What the value covers, in the document's own words. Null if it does not say.",
        "dpv": "For a type of data, its term in the W3C Data Privacy Vocabulary.",
    },
    "Grade": {
        "letter": "From A, the best, to E. Null when too few Cases count.",
        "range": "The letters that the grade plausibly has, best first. It includes `letter`.",
        "provisional": "Always true, because no person has reviewed this grade.",
        "complete": "Whether every document was read.",
        "good": "How many good Cases count toward the letter.",
        "bad": "How many bad Cases count toward the letter.",
        "blocker": "How many blocker Cases count toward the letter.",
    },
    "LanguageRead": {
        "language": "The language's code, such as `fr`.",
        "experimental": "If true, its findings are marked so and do not count toward the grade.",
        "facts_not_checked": "The kinds of Fact that were not looked for in it.",
        "answers_questions": "Whether a user's own Questions can be answered in it.",
    },
    "GradeAccuracy": {
        "services": "How many held-out services were compared with a model-labelled reading.",
        "exact": "The share of them whose letter was that of the reading.",
        "in_range": "The share whose range held the letter of the reading.",
        "commonest_letter": "The share that would be exact if all got the commonest letter.",
    },
}
