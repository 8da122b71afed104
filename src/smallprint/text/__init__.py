"""From bytes to document text, and from text to sentences with offsets."""

# Part of every model version. Raise it when the same model can give another report on the same
# text, whether the change is here, in the graph, the span search or the rules for the grade.
PIPELINE_VERSION = 4
