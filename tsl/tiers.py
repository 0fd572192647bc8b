"""Tiers: the sets of segments that a constraint sees."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tsl.classes import natural_classes
from tsl.inventory import Inventory, Segments

DEFAULT = "default"


@dataclass(frozen=True)
class Tier:
    """A set of segments. Tiers with the same segments are equal, whatever their names.

    >>> Tier("liquids", frozenset("lr")).project("solaris")
    ('l', 'r')
    """

    name: str = field(compare=False)
    segments: Segments

    def project(self, word: Iterable[str]) -> tuple[str, ...]:
        return tuple(segment for segment in word if segment in self.segments)

    def __repr__(self) -> str:
        return f"<Tier {self.name}: {' '.join(sorted(self.segments))}>"


def default_tier(inventory: Inventory) -> Tier:
    return Tier(DEFAULT, frozenset(inventory.segments))


def named_tier(inventory: Inventory, segments: Segments) -> Tier:
    """The tier under its shortest name, such as ``[+syll]`` or ``vowels except i, e``.

    `tsl.notation.parse_tier` reads every such name back.
    """
    if len(segments) == len(inventory.segments):
        return default_tier(inventory)
    nearest = min(
        natural_classes(inventory)[2:],
        key=lambda found: len(found.segments - segments) + 1.1 * len(segments - found.segments),
    )
    if nearest.segments == segments:
        return Tier(nearest.name, segments)
    removed, added = nearest.segments - segments, segments - nearest.segments
    if len(removed) + len(added) + 2 >= len(segments) and nearest.segments != inventory.vowels:
        return Tier("{" + " ".join(inventory.ordered(segments)) + "}", segments)
    plain_names = {group: name for name, group in broad_classes(inventory).items()}
    name = plain_names.get(nearest.segments, nearest.name)
    for word, changed in (("except", removed), ("plus", added)):
        if changed:
            name += f" {word} {', '.join(inventory.ordered(changed))}"
    return Tier(name, segments)


def broad_classes(inventory: Inventory, vowels: Segments | None = None) -> dict[str, Segments]:
    """``vowels`` and ``consonants``, if the chart or the caller tells them apart."""
    vowels = inventory.vowels if vowels is None else vowels
    if vowels is None:
        return {}
    consonants = frozenset(inventory.segments) - vowels - inventory.morpheme_boundaries
    return {"vowels": vowels, "consonants": consonants}
