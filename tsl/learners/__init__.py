"""Categorical learners of subregular languages, to compare with."""
