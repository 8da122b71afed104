"""A corpus of invented services, and a recipe, that are small enough to train on."""

import json
import random
from pathlib import Path

import pytest

from smallprint.training.recipe import load_recipe

RECIPE_FILE = Path(__file__).with_name("tiny-recipe.toml")
RECIPE = load_recipe(RECIPE_FILE)
CLAUSES = {
    117: "You waive your right to take part in a class action against {}.",
    339: "Every dispute with {} goes to binding arbitration.",
    193: "At {} we do not sell your personal data.",
    396: "{} may sell your personal data unless you opt out.",
}
TOPICS = {117: 42, 339: 42, 193: 41, 396: 41, 278: 55}
SPLITS = ["train"] * 8 + ["validation"] * 6 + ["test"] * 4


def invented_tables():
    """Services that each prove two of the four Cases, among sentences that prove nothing."""
    draw = random.Random(0)
    services, documents, points = [], [], []
    for id, split in enumerate(SPLITS, 1):
        name = f"Acme{id}"
        cases = draw.sample(sorted(CLAUSES), 2)
        quotes = {case: CLAUSES[case].format(name) for case in cases}
        filler = [f"The {name} office on floor {n} opens in the morning." for n in range(9)]
        text = "\n\n".join(draw.sample([*filler, *quotes.values()], 11))
        services.append(
            {"id": id, "name": name, "split": split, "is_comprehensively_reviewed": True}
        )
        documents.append({"id": id, "service_id": id, "text": text})
        for case, quote in [*quotes.items()] * 5:
            start = text.index(quote) + 4
            point = {"service_id": id, "document_id": id, "case_id": case, "status": "approved"}
            points.append(
                point
                | {
                    "quote_text": quote[4:-4],
                    "quote_start": start,
                    "quote_end": start + len(quote) - 8,
                }
            )
    return {
        "topics": [{"id": topic} for topic in set(TOPICS.values())],
        "cases": [{"id": case, "topic_id": topic} for case, topic in TOPICS.items()],
        "services": services,
        "documents": documents,
        "points": points,
    }


def present_day_tables():
    """Services whose promise not to sell data is for everyone, or else only for children."""
    documents, judgments = [], []
    for number, split in enumerate(SPLITS):
        name, narrow = f"Nova{number}", number % 2
        quotes = {case: CLAUSES[case].format(name) for case in (117, 193, 339)}
        heading = "Children under 13" if narrow else "Your data"
        text = f"## Disputes\n\n{quotes[117]} {quotes[339]}\n\n## {heading}\n\n{quotes[193]}"
        documents.append({"id": f"{name}-terms", "service": name, "split": split, "text": text})
        for case, quote in quotes.items():
            place = {"start": text.index(quote), "end": text.index(quote) + len(quote)}
            label = {"label": "supports", "why": None}
            if narrow and case == 193:
                label = {"label": "no_evidence", "why": "other party or narrow scope"}
            judgments.append({"document_id": f"{name}-terms", "case_id": case, **place, **label})
    return {"documents": documents, "judgments": judgments}


@pytest.fixture
def tables():
    return invented_tables()


@pytest.fixture(scope="session")
def write_corpus(tmp_path_factory):
    def write(tables=None):
        folder = tmp_path_factory.mktemp("corpus")
        for name, rows in (tables or invented_tables()).items():
            (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return folder

    return write


@pytest.fixture
def offline_wandb(monkeypatch, tmp_path_factory):
    """Keep Weights & Biases off the network, and out of the user's folders."""
    monkeypatch.setenv("WANDB_MODE", "offline")
    monkeypatch.setenv("WANDB_ERROR_REPORTING", "false")
    monkeypatch.delenv("WANDB_DIR", raising=False)
    for name in ("WANDB_CONFIG_DIR", "WANDB_CACHE_DIR", "WANDB_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path_factory.mktemp("wandb")))
    import wandb

    yield wandb
    wandb.teardown()
