"""Datasets, fitting, thresholds and evaluation. Reads corpus folders only."""
