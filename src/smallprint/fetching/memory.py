"""Share a limit on downloaded bytes among the sites that a crawl has in hand."""

import ctypes
import platform
import threading
from collections import Counter

# A site may always hold this much, so that a few endless pages hold up no ordinary site.
OWN_BYTES = 400_000
# Only what sites hold beyond their own counts here. Ordinary sites would otherwise fill it, and the
# larger ones could go on only one at a time.
SHARED_BYTES = 25_000_000
# The numbers of glibc's M_TRIM_THRESHOLD and M_MMAP_THRESHOLD, and their values in bytes.
_MALLOC_OPTIONS = {-1: 2_000_000, -3: 1_000_000}


def give_back_large_blocks() -> None:
    """Stop glibc from keeping the memory of huge pages for reuse, in this whole process."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)


class Memory:
    def __init__(self) -> None:
        self._held: Counter[object] = Counter()
        self._changed = threading.Condition()

    def take(self, holder: object, size: int, patience: float) -> None:
        """Wait until there is room. Raises TimeoutError after `patience` seconds."""

        def may_go_on() -> bool:
            if self._held[holder] + size <= OWN_BYTES or self._shared() + size <= SHARED_BYTES:
                return True
            # The largest holder goes on regardless, or all could wait for one another.
            return holder is max(self._held, key=self._held.__getitem__, default=holder)

        with self._changed:
            if not self._changed.wait_for(may_go_on, patience):
                raise TimeoutError
            self._held[holder] += size

    def _shared(self) -> int:
        return sum(max(0, held - OWN_BYTES) for held in self._held.values())

    def release(self, holder: object) -> None:
        with self._changed:
            del self._held[holder]
            self._changed.notify_all()
