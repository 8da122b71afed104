"""From bytes to document text, and from text to sentences with offsets."""

# This is part of the model's version. Increase it whenever the same model could give a different
# report on the same text, whether the change is in this package, the graph, the span search or the
# grading rules.
PIPELINE_VERSION = 5
