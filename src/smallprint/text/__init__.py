"""From bytes to document text, and from text to sentences with offsets."""

# Part of every model version: raise it when a change here can alter a score or an offset.
PIPELINE_VERSION = 1
