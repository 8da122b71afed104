"""ToS;DR's backend and its database dumps."""
