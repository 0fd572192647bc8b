"""All the patterns on one tier, taken together."""

from collections.abc import Iterator

import numpy as np

from maxent.induce.search.pattern import Pattern
from maxent.induce.search.refine import Refiner
from maxent.induce.search.scan import avoidance, best_pairs, cells
from tsl.classes import smallest_class
from tsl.inventory import Segments

_MOST_ON_ONE_TIER = 6
_PARTICIPATION = 0.5  # of the gain that the tier's other segments bring, occurrence for occurrence


def avoided_on_tier(
    refiner: Refiner, tier: Segments, besides: Pattern | None = None
) -> Iterator[tuple[float, Pattern]]:
    """Pairs that pay for themselves, best first, each with its profit on what the others leave."""
    inventory, within = refiner.inventory, tier & refiner.group
    pairs = refiner.tier_pairs(tier).sum(axis=0)
    covered = [] if besides is None else refiner.with_mirror(besides)
    for _ in range(_MOST_ON_ONE_TIER):
        for own in covered:
            pairs *= ~cells(inventory, own)
        gains = avoidance(inventory, pairs, within)
        profit = float(gains.max()) / refiner.dispersion - refiner.pair_cost
        if profit <= 0:
            return
        found = next(best_pairs(inventory, gains, within)).on(tier)
        covered = [found] if besides is None else refiner.with_mirror(found)
        yield profit, found


def with_participants(refiner: Refiner, pattern: Pattern) -> Pattern:
    """Put back a segment that one pattern skips, if the tier's other patterns need it."""

    def worth(tier: Segments) -> float:
        return sum(profit for profit, _ in avoided_on_tier(refiner, tier))

    inventory, tier = refiner.inventory, pattern.tier
    if tier in refiner.known:
        return pattern
    counts = np.bincount(refiner.sites.symbols, minlength=len(inventory.symbols))
    skipped = smallest_class(inventory, tier & refiner.group).segments & refiner.group - tier
    for segment in inventory.ordered(skipped):
        share = counts[inventory.codes[segment]] / counts[inventory.mask(tier)].sum()
        if (
            worth(tier | {segment})
            > worth(tier) * (1 + _PARTICIPATION * share) + refiner.change_cost
        ):
            tier |= {segment}
    return pattern if tier == pattern.tier else next(avoided_on_tier(refiner, tier))[1]
