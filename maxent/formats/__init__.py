"""Grammars and results as files."""
