"""Import an Open Terms Archive versions repository as Services with their histories."""
