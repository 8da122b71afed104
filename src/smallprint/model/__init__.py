"""The model folder format, and the scorers that run it."""
