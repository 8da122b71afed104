"""Sentences, then scores, then the best span for each Case, then a report."""
