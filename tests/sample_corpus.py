"""A small corpus of invented services, to import."""

import gzip
import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"
WAIVER = "You waive your right to take part in a class action."
SECOND_WAIVER = "Claims may be brought only individually, and never as a class action."
TERMS = f"Terms of Service\n\n{WAIVER}\n\nWe may close your account at any time.\n\n{SECOND_WAIVER}"
MADE = "2026-01-02 03:04:05.67"


def service(id, **more):
    names = {"name": f"Service {id}", "slug": f"s{id}", "url": f"s{id}.example"}
    return {"id": id, **names, "rating": "N/A", "is_comprehensively_reviewed": False} | more


def document(id, text=TERMS, **more):
    about = {"name": "Terms", "url": None, "text_version": None, "updated_at": MADE}
    return {"id": id, "service_id": 1, "text": text, **about} | more


def point(id, status="approved", quote=WAIVER, **more):
    start = TERMS.find(quote)
    span = {"quote_text": quote, "quote_start": start, "quote_end": start + len(quote)}
    owners = {"service_id": 1, "document_id": 1, "case_id": 117}
    return {"id": id, **owners, "status": status, **span, "created_at": MADE} | more


def tables(**replacing):
    case = {"title": "No class actions", "description": None, "classification": "bad", "score": 50}
    return {
        "topics": [{"id": 42, "title": "Disputes"}],
        "cases": [{"id": 117, **case, "topic_id": 42}],
        "services": [service(1)],
        "documents": [document(1)],
        "points": [],
    } | replacing


def long_documents(count):
    """Different texts, each with many findings."""
    texts = [
        (EXAMPLES / name).read_text("utf-8") for name in sorted(p.name for p in EXAMPLES.iterdir())
    ]
    return [document(n + 1, f"{texts[n % 2]}\n\nEdition {n}.") for n in range(count)]


def write(folder, rows_by_table):
    folder.mkdir(exist_ok=True)
    for name, rows in rows_by_table.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder


def read(folder, name):
    (path,) = folder.glob(f"{name}.jsonl*")
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]
