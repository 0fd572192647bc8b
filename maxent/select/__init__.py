"""Choosing constraints."""
