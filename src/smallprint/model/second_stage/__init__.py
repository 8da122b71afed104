"""The second stage, which rereads the first stage's candidates in their context."""
