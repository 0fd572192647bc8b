"""Exact sums over all words, by sweeps over the grammar machine."""
