"""Curators' work: the queue, decisions, edits and grades."""
