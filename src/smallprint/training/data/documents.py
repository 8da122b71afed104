"""The document dataset: which Cases each held-out document proves, and which it does not."""

from collections import defaultdict
from dataclasses import dataclass, field

from smallprint.corpus.reading import TEST, VALIDATION, WEAKLY_SUGGESTED, Corpus
from smallprint.corpus.tables import JsonRow, read_table
from smallprint.errors import CorpusError
from smallprint.text.language import ENGLISH, detect_language

_LABEL_TABLES = {VALIDATION: "validation", TEST: "benchmark"}


@dataclass
class LabelledDocument:
    """`positive` maps a Case to its approved quotes. A Case in no field is unknown.

    `doubtful` Cases are negatives to the volunteers, which a label table has set aside.
    """

    id: int
    positive: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    negative: set[int] = field(default_factory=set)
    doubtful: set[int] = field(default_factory=set)


def benchmark_labels(corpus: Corpus) -> list[LabelledDocument]:
    """Return the labels that headline figures use: the corpus's own table, if it has one."""
    documents = _given_labels(corpus) or label_documents(corpus)
    if not any(labels.positive for labels in documents):
        raise CorpusError(
            f"{corpus.folder} has no approved Point on an English document of a service whose "
            f'split is "{corpus.split}", so there is nothing to measure a model on.'
        )
    return documents


def label_documents(corpus: Corpus) -> list[LabelledDocument]:
    """Use the corpus's own label table where it has one, and the Points for all other Cases."""
    derived = _from_points(corpus)
    given = _given_labels(corpus)
    if not given:
        return [
            labels
            for id, labels in sorted(derived.items())
            if detect_language(corpus.documents[id].text) == ENGLISH
        ]
    covered = {case for labels in given for case in (*labels.positive, *labels.negative)}
    for labels in given:
        if more := derived.get(labels.id):
            labels.positive |= {c: spans for c, spans in more.positive.items() if c not in covered}
            labels.negative |= more.negative - covered
    return given


def has_label_table(corpus: Corpus) -> bool:
    return bool(_given_labels(corpus))


def _given_labels(corpus: Corpus) -> list[LabelledDocument]:
    name = _LABEL_TABLES.get(corpus.split)
    rows = read_table(corpus.folder, name, _labels, required=False) if name else []
    return [labels for labels in rows if labels.id in corpus.documents]


def _labels(row: JsonRow) -> LabelledDocument:
    positive = {
        int(case): [(int(start), int(end)) for start, end in spans]
        for case, spans in row["positive"].items()
    }
    negative, doubtful = set(map(int, row["negative"])), set(map(int, row.get("doubtful", ())))
    return LabelledDocument(int(row["document_id"]), positive, negative, doubtful)


def _from_points(corpus: Corpus) -> dict[int, LabelledDocument]:
    labelled = {
        id: LabelledDocument(id, negative=set(corpus.topics)) for id in corpus.reviewed_documents()
    }
    for point in corpus.points:
        id, case_id = point.document_id, point.case_id
        if (
            id is None
            or case_id is None
            or id not in corpus.documents
            or case_id not in corpus.topics
        ):
            continue
        if point.status == "declined":
            labelled.setdefault(id, LabelledDocument(id)).negative.add(case_id)
        elif point.status == "approved" and (span := point.locate(corpus.documents[id].text)):
            labels = labelled.setdefault(id, LabelledDocument(id))
            labels.positive.setdefault(case_id, []).append(span)
    # Volunteers mark a Case once for a service, so any sign of it casts doubt on every negative.
    # Not so a model's weaker guesses, or no model would ever be wrong in a store that it had read.
    doubtful = defaultdict(set)
    for annotation in (*corpus.points, *corpus.judgments):
        if annotation.suggests_its_case and annotation.status != WEAKLY_SUGGESTED:
            doubtful[annotation.service_id].add(annotation.case_id)
    for id, labels in labelled.items():
        labels.negative.difference_update(doubtful[corpus.documents[id].service_id])
    return labelled
