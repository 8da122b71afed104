"""Measure calibrated models on services that they were not trained on."""
