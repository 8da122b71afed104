"""Work over the store: the batch run, its workers, and fetching documents again."""
