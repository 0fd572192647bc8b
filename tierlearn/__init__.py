"""Learn phonotactic constraints and tiers from a word list: the public API."""
