"""The formal layer: segments, classes, tiers, constraints and their machines. No weights."""
