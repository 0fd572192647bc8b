"""Grammars as finite-state machines, and as files for other programs."""
