"""Read and write corpus folders: ToS;DR's tables as JSON Lines."""
