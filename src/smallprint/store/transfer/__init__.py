"""Rows in ToS;DR's shape, into the store and out of it."""
