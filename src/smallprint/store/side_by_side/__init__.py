"""Stored Services as columns of `compare`, from what is known without running the model."""
