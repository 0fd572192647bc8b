"""Finding the patterns, strongest first, each against what the earlier ones explain."""

import math
from collections.abc import Iterator

import numpy as np

from maxent.evidence import Verdict
from maxent.induce.search.chance import Chance
from maxent.induce.search.cover import avoided_on_tier, with_participants
from maxent.induce.search.pattern import AVOIDED, Pattern
from maxent.induce.search.refine import Refiner
from maxent.induce.search.scan import (
    avoidance,
    best_pairs,
    cells,
    dispersion,
    near_pairs,
    precedence_pairs,
    skipping_pairs,
    tier_pairs,
)
from maxent.induce.search.sites import Sites
from maxent.induce.search.verdict import FAR_GAIN, Finding, far_gain, judged, refused
from tsl.inventory import Segments

_MOST_CANDIDATES = 30
_LEAST_GAIN_PER_WORD = 0.005
_SHARE_FOR_RIVAL = 0.15
_GRADIENT = 0.25
_EXCEPTIONLESS = 0.05


class Discovery:
    def __init__(self, sites: Sites) -> None:
        self.sites, self.inventory = sites, sites.inventory
        self.chance = Chance.local(sites)
        self.dispersion = dispersion(self.chance)
        self.worth: dict[Segments, float] = {}  # each tier so far, with its first gain
        self.groups = [group for group in sites.groups.values() if len(group) > 1]
        # Which segment pairs have yet to be examined, near and far.
        self.open = np.ones((2, self.inventory.edge, self.inventory.edge), dtype=bool)
        self._measure()

    def _measure(self) -> None:
        chance = self.chance
        self.refiners = {
            g: Refiner(chance, g, self.dispersion, list(self.worth)) for g in self.groups
        }
        self.near, anywhere = near_pairs(chance), precedence_pairs(chance)
        self.far = {
            group: (anywhere, tier_pairs(chance, group)[1], skipping_pairs(chance, group))
            for group in self.groups
        }

    def findings(self) -> Iterator[tuple[Refiner, Finding]]:
        """Each finding, with the refiner that made it, which is valid until the next one."""
        for _ in range(_MOST_CANDIDATES):
            seed, is_far = self._seed()
            if seed is None:
                return
            refiner = self.refiners[self.sites.group_of(seed.pair)]
            finding = self._examined(refiner, seed)
            if finding is not None and not self._is_examined(finding):
                yield refiner, finding
                self._close(refiner, finding.pattern, far=finding.needs_tier)
                if finding.needs_tier:
                    yield from self._adopted(refiner, finding.pattern)
            self._close(refiner, seed, far=is_far)

    def _close(self, refiner: Refiner, pattern: Pattern, *, far: bool) -> None:
        for own in refiner.with_mirror(pattern):
            self.open[: 1 + far] &= ~cells(self.inventory, own)

    def _is_examined(self, finding: Finding) -> bool:
        own = self.open[int(finding.needs_tier)][cells(self.inventory, finding.pattern)]
        return bool(own.mean() < 0.25)

    def _adopted(self, refiner: Refiner, pattern: Pattern) -> Iterator[tuple[Refiner, Finding]]:
        self.worth.setdefault(pattern.tier, refiner.gain(pattern))
        for _, other in avoided_on_tier(refiner, pattern.tier, besides=pattern):
            if self._margin(refiner, other) > 0 and (found := judged(refiner, other)).needs_tier:
                yield refiner, found
                self._close(refiner, other, far=True)
        self.chance.take_for_granted(pattern.tier)
        self._measure()

    def _seed(self) -> tuple[Pattern | None, bool]:
        """The most avoided pair of classes left, and whether far pairs are why."""
        best: tuple[float, Pattern | None, bool] = (6 * self.dispersion, None, False)
        for group in self.groups:
            near = avoidance(self.inventory, self.near * self.open[0], group)
            tables = [avoidance(self.inventory, t * self.open[1], group) for t in self.far[group]]
            far = np.max(tables, axis=0)
            far *= far > 3 * self.dispersion
            # Far pairs count double, so that a tier is found before the local effects it explains.
            gains = near + 2 * far
            if gains.max() > best[0]:
                is_far = bool(far.flat[gains.argmax()] > 0)
                best = float(gains.max()), next(best_pairs(self.inventory, gains, group)), is_far
        return best[1:]

    def _examined(self, refiner: Refiner, seed: Pattern) -> Finding | None:
        homes = refiner.natural_homes(seed)
        pattern = max(homes, key=refiner.score)
        is_vocalic = self.sites.is_vocalic(seed.pair)
        has_hope = is_vocalic or max(far_gain(refiner, home) for home in homes) > FAR_GAIN / 3
        if has_hope and self._margin(refiner, pattern) > -refiner.gain(pattern) - 5:
            # A wider pair that holds only nearby must not swallow a narrow one that reaches far.
            least = FAR_GAIN if far_gain(refiner, pattern) >= FAR_GAIN and not is_vocalic else 0
            pattern = refiner.refined(pattern, lambda move: far_gain(refiner, move) >= least)
            pattern = with_participants(refiner, pattern)
        if self._margin(refiner, pattern) > 0:
            finding = judged(refiner, pattern)
            # A class that was bent to suit a tier is only in the way when there is none.
            return (
                finding if finding.needs_tier or pattern[:2] == seed[:2] else refused(refiner, seed)
            )
        counts = refiner.counts(pattern).over()
        if refiner.gain(pattern) > refiner.pair_cost or counts.odds > AVOIDED / 2:
            return None
        return Finding(pattern, Verdict.TOO_LITTLE_DATA, False, counts, "at any distance")

    def _margin(self, refiner: Refiner, pattern: Pattern) -> float:
        """By how many nats the pattern's gain passes what it must bring."""
        gain, counts = refiner.gain(pattern), refiner.counts(pattern).over()
        cost = refiner.pair_cost + max(refiner.tier_cost(pattern), 0)
        if pattern.tier not in self.worth:
            # A further tier must not be a leftover of an earlier one, or a mere tendency beside it.
            for tier, worth in self.worth.items():
                if 2 * len(tier & pattern.pair) > len(pattern.pair):
                    cost = max(cost, 2 * refiner.pair_cost, _SHARE_FOR_RIVAL * worth)
                elif counts.odds > _GRADIENT and judged(refiner, pattern).needs_tier:
                    cost = max(cost, _SHARE_FOR_RIVAL * worth)
        if counts.odds >= AVOIDED:
            return -cost
        # Where words repeat a lot, so do morphemes inside them, which the weights don't see.
        independence = float(self.sites.weights.mean())
        cost /= math.sqrt(independence)
        words = independence * len(self.sites.words)
        floor = float(_LEAST_GAIN_PER_WORD * words / self.dispersion)
        return gain - max(cost, min(floor, 3 * cost) if counts.odds < _EXCEPTIONLESS else floor)
