"""Finding tiers."""
