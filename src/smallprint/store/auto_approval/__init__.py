"""Auto-approval. Its Points have their own status, so they are never taken for curators' work."""
