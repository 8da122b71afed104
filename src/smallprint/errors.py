"""Errors for a bad set-up. A bad document raises nothing, and gets a status in the report."""


class SmallprintError(Exception):
    """The base of Smallprint's errors. The message names the cause and what to do."""


class ModelError(SmallprintError):
    """A model folder or its base encoder cannot be read, fetched or built."""


class CorpusError(SmallprintError):
    """A corpus folder is malformed, or holds too little to train or evaluate on."""


class ScanError(SmallprintError):
    """A scan has nothing to read, or cannot safely add to its output file."""


class StoreError(SmallprintError):
    """The database cannot be opened, or a change to it is not allowed."""


class BackupError(StoreError):
    """A backup cannot be written or restored. Nothing was changed."""


class BackendError(SmallprintError):
    """ToS;DR's backend or the job queue cannot be reached, or gives an answer that is no use."""


class ReviewError(StoreError):
    """A curator's decision or edit cannot be taken as it is. Nothing was changed."""
