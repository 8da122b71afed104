"""Turn corpora and written labels into datasets."""
