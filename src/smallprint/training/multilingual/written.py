"""The project's own written clauses and pairs, with their model-made translations."""

from dataclasses import dataclass
from zlib import crc32

from smallprint.corpus.tables import JsonRow, read_rows
from smallprint.training.data.denials import LABELS
from smallprint.training.data.spans import Kind

TRANSLATED = LABELS / "translated"
_KINDS = {"proves": Kind.WRITTEN_CLAIM, "denies": Kind.WRITTEN_DENIAL, "near": Kind.NO_EVIDENCE}


@dataclass(frozen=True, slots=True)
class Clause:
    """`translations` is by language. A clause need not have every language."""

    case_id: int
    kind: Kind
    english: str
    translations: dict[str, str]

    def is_held_out(self, share: float) -> bool:
        """This depends on the clause alone, so that adding others moves none."""
        return crc32(self.english.encode()) < share * 2**32


def translated_clauses() -> list[Clause]:
    def clause(row: JsonRow) -> Clause:
        return Clause(int(row["case_id"]), _KINDS[row["kind"]], row["en"], row["translations"])

    return [each for path in sorted(TRANSLATED.glob("*.jsonl")) for each in read_rows(path, clause)]
