"""A user's own Questions: their file, and the search for the passages that answer them."""

# Raise this when the same Question can get another Answer, so that a scan does not mix the two.
METHOD_VERSION = 1
