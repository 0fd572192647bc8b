"""Constraints: banned sequences of classes on a tier."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tsl.errors import InputError
from tsl.inventory import EDGE, Segments
from tsl.limits import MAX_CONSTRAINT_LENGTH, MAX_DISTANCE
from tsl.tiers import Tier


class Reach(NamedTuple):
    """How far apart a pair may be: at most `most` of the `counted` segments stand between."""

    most: int
    counted: Segments


@dataclass(frozen=True)
class Constraint:
    """One to four classes on a tier. Each match in the projected word is a violation.

    Classes hold segments of the tier, and the outer two may hold the edge. With
    `unless_identical`, a match whose first and last segments are the same does not count.
    With `reach`, a pair counts only when it is that close, which is how decay is stated.
    Constraints that differ only in `text` are equal.
    """

    tier: Tier
    classes: tuple[Segments, ...]
    text: str = field(compare=False)
    unless_identical: bool = False
    reach: Reach | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(self.classes) <= MAX_CONSTRAINT_LENGTH:
            raise InputError(f"{self.text} must have 1 to {MAX_CONSTRAINT_LENGTH} classes")
        middle = tuple(members - {EDGE} for members in self.classes[1:-1])
        if middle:
            object.__setattr__(self, "classes", (self.classes[0], *middle, self.classes[-1]))
        if not all(self.classes):
            raise InputError(
                f"{self.text} can never match: a class has no segment on the tier "
                f"{self.tier.name}, or the word edge is in the middle"
            )
        if any(members - self.tier.segments - {EDGE} for members in self.classes):
            raise InputError(f"{self.text} has segments that are not on the tier {self.tier.name}")
        if self.unless_identical and len(self.classes) < 2:
            raise InputError(f"{self.text}: 'unless identical' needs two classes or more")
        if self.reach is not None:
            if len(self.classes) != 2 or self.unless_identical:
                raise InputError(f"{self.text}: 'within' takes two classes and no other condition")
            if not 0 <= self.reach.most <= MAX_DISTANCE:
                raise InputError(f"{self.text}: 'within' takes a number from 0 to {MAX_DISTANCE}")

    @property
    def is_plain(self) -> bool:
        """Whether this is an n-gram with no further condition."""
        return not self.unless_identical and self.reach is None

    def matches(self, word: Sequence[str]) -> list[tuple[int, ...]]:
        """The positions of each violation, where -1 and ``len(word)`` are the edges.

        This is the definition, against which the machines are tested.

        >>> tier = Tier("liquids", frozenset("lr"))
        >>> Constraint(tier, (frozenset("l"), frozenset("l")), "*{l}{l}").matches("solalis")
        [(2, 4)]
        """
        visible = [(at, s) for at, s in enumerate(word) if s in self.tier.segments]
        visible = [(-1, EDGE), *visible, (len(word), EDGE)]
        found = []
        for start in range(len(visible) - len(self.classes) + 1):
            places, symbols = zip(*visible[start : start + len(self.classes)], strict=True)
            if not all(s in members for s, members in zip(symbols, self.classes, strict=True)):
                continue
            if self.unless_identical and symbols[0] == symbols[-1] != EDGE:
                continue
            if self.reach is not None:
                between = word[places[0] + 1 : places[1]]
                if sum(s in self.reach.counted for s in between) > self.reach.most:
                    continue
            found.append(places)
        return found

    def __str__(self) -> str:
        return self.text
