"""`dataset`: the span and document datasets as Parquet, with a card, for others to use."""
