"""The JSON API, and the routes that ToS;DR's extension calls."""
