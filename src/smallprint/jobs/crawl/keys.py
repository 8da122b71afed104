"""The Redis keys by which a distributed crawl and its workers talk."""

from dataclasses import dataclass

# A killed crawl leaves its keys behind for this long.
KEPT_SECONDS = 3_600


@dataclass(frozen=True)
class Keys:
    crawl: str

    @property
    def alive(self) -> str:
        return f"smallprint:crawl:{self.crawl}"

    @property
    def surveys(self) -> str:
        """A list in JSON: of surveys, or of the words of a problem with a worker's set-up."""
        return f"{self.alive}:surveys"

    def hold(self, site: str) -> str:
        return f"{self.alive}:hold:{site}"

    def started(self, site: str) -> str:
        return f"{self.alive}:started:{site}"
