"""Score a document's sentences, find the best span for each Case, and build the report."""
