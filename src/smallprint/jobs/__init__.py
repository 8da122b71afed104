"""Long work over the store: the batch run, refreshing, diffs, audits and retraining."""
