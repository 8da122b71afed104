"""Facts: values that a document states, each with its exact quote."""
