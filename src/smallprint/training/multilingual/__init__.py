"""Teach a multilingual encoder what the English model knows."""
