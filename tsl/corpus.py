"""The learning data: distinct words and how often each occurs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from tsl.arrays import Bools, Floats, Ints
from tsl.errors import InputError
from tsl.inventory import Inventory
from tsl.words import Words

Frequency = Literal["tokens", "types", "log"]


@dataclass(frozen=True, eq=False)
class Corpus:
    """Distinct words, each with a positive count and perhaps the number of its lemma.

    `sources` maps the path of each file that was read to its SHA-256.
    """

    words: Words
    counts: Floats
    lemmas: Ints | None = None
    sources: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not len(self.words):
            raise InputError("there are no words to learn from")

    @property
    def inventory(self) -> Inventory:
        return self.words.inventory

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Corpus: {len(self):,} distinct words, {len(self.inventory.segments)} segments>"

    def take(self, chosen: Ints | Bools) -> Corpus:
        lemmas = None if self.lemmas is None else self.lemmas[chosen]
        return replace(
            self, words=self.words.take(chosen), counts=self.counts[chosen], lemmas=lemmas
        )

    def weights(self, frequency: Frequency) -> Floats:
        """What each word counts for: its count, 1, or log₂(1 + count)."""
        if frequency == "types":
            return np.ones(len(self))
        return np.log2(1 + self.counts) if frequency == "log" else self.counts

    def shuffled_order(self, seed: int = 0) -> Ints:
        """A seeded order of the words that does not depend on their order in the file."""
        words = self.words
        salts = np.random.default_rng(seed).integers(
            2**63, size=(words.lengths.max(), words.inventory.edge), dtype=np.uint64
        )
        order, columns = words.columns
        hashes = np.zeros(len(self), dtype=np.uint64)
        for salt, column in zip(salts, columns, strict=False):
            mixed = (hashes[: len(column)] ^ np.append(salt, salt[:1] + 1)[column]) * _MIXER
            hashes[: len(column)] = mixed ^ (mixed >> 29)
        return order[np.argsort(hashes)]

    def at_most(self, size: int) -> Corpus:
        """The corpus, or a fixed random share of it if it has more words than that."""
        return self if len(self) <= size else self.take(self.shuffled_order()[:size])


_MIXER = np.uint64(0x9E3779B97F4A7C15)
