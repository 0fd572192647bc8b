"""Finite-state machines, as pynini FSTs and as arrays."""
