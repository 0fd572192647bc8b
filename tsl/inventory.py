"""A language's segments and their features."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tsl.arrays import Bools
from tsl.errors import InputError, LimitError
from tsl.limits import MAX_FEATURES, MAX_SEGMENTS

EDGE = "#"
Segments = frozenset[str]

_SYLLABIC_NAMES = ("syllabic", "syll", "syl", "sy", "vowel", "vocalic", "voc", "nucleus", "v")


@dataclass(frozen=True)
class Inventory:
    """A feature chart: for each segment, a string with one of ``+-0`` for each feature.

    In arrays a segment is its row number, and the word edge comes after the last segment.

    >>> chart = Inventory(("t", "a", "i"), ("syll", "high"), ("-0", "+-", "++"))
    >>> chart.ordered(chart.having("+", "syll"))
    ('a', 'i')
    """

    segments: tuple[str, ...]
    features: tuple[str, ...]
    values: tuple[str, ...]

    def __post_init__(self) -> None:
        for kind, names, limit in (
            ("segment", self.segments, MAX_SEGMENTS),
            ("feature", self.features, MAX_FEATURES),
        ):
            if len(names) > limit:
                raise LimitError(
                    f"the chart has {len(names)} {kind}s and the limit is {limit}; "
                    f"remove or merge {kind}s that the analysis does not need"
                )
            if len(set(names)) < len(names):
                twice = next(name for name in names if names.count(name) > 1)
                raise InputError(f"the {kind} {twice!r} is in the chart twice; keep one")
        if not self.segments:
            raise InputError("the chart has no segments")
        for segment in self.segments:
            if segment == EDGE or segment.split() != [segment]:
                raise InputError(f"{segment!r} can't name a segment; use no space and not {EDGE}")
        if len(self.values) != len(self.segments) or any(
            len(row) != len(self.features) or row.strip("+-0") for row in self.values
        ):
            raise InputError("each segment needs one of +, - or 0 for each feature")

    @property
    def edge(self) -> int:
        return len(self.segments)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The segments, then the edge."""
        return (*self.segments, EDGE)

    @cached_property
    def codes(self) -> dict[str, int]:
        return {symbol: code for code, symbol in enumerate(self.symbols)}

    def mask(self, symbols: Iterable[str]) -> Bools:
        """Which of `self.symbols` are among the given ones."""
        members = np.zeros(len(self.symbols), dtype=bool)
        members[[self.codes[symbol] for symbol in symbols]] = True
        return members

    def members(self, mask: Bools) -> Segments:
        """The inverse of `mask`."""
        return frozenset(self.symbols[code] for code in np.flatnonzero(mask))

    def ordered(self, symbols: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(symbols, key=self.codes.__getitem__))

    def having(self, sign: str, feature: str) -> Segments:
        """The segments with that value of the feature. ``0`` matches neither sign."""
        column = self.features.index(feature)
        rows = zip(self.segments, self.values, strict=True)
        return frozenset(segment for segment, row in rows if row[column] == sign)

    @cached_property
    def vowels(self) -> Segments | None:
        """The syllabic segments, or None if the chart has no feature for them."""
        by_spelling = {feature.lower().rstrip("."): feature for feature in self.features}
        names = [name for name in _SYLLABIC_NAMES if name in by_spelling]
        names += [name for name in by_spelling if name.startswith(("syll", "silab", "silb"))]
        return self.having("+", by_spelling[names[0]]) if names else None

    @cached_property
    def morpheme_boundaries(self) -> Segments:
        return self.having("+", "mb") if "mb" in self.features else frozenset()
