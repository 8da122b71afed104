"""Import and export rows in ToS;DR's shape."""
