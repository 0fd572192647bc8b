"""The statistical layer: weighted grammars, how they are learned, and what they predict."""

__version__ = "0.1.0"
