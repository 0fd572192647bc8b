"""Readers for the charts and word lists that linguists bring."""
