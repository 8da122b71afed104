"""Auto-approval. Its Points have a status of their own, and never pass for curators' work."""
