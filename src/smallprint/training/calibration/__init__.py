"""Choose thresholds and levels, and measure each Case, on held-out services."""
