"""Learn from curators' decisions: export, train a candidate, compare it, and promote it."""
