"""Choosing a pattern's tier and classes by description length."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from maxent.induce.search.chance import Chance
from maxent.induce.search.pattern import AVOIDED, NEAR, Counts, Pattern
from maxent.induce.search.scan import avoidance, best_pairs, classes_within, tier_pairs
from maxent.select.gain import poisson_gain
from tsl.inventory import Segments

# In a large lexicon every accident of morphology is significant. So a blocker from outside the
# tier's natural class, or a further tier, must also bring a share of the pattern's gain.
_SHARE_FOR_BLOCKER = 0.05
_SHARE_FOR_TIER = 0.1
_DOUBT = 3.0  # nats beyond a pair's description length: odds of 20 to 1
_ODDS_APART = 0.2
_BLOCKERS_TRIED = 6
_COST_OF_BYSTANDER = 0.3  # each segment that is on the tier and in neither class


class Refiner:
    """Weighs patterns within one group of segments, in nats. `known` tiers cost nothing again."""

    def __init__(
        self, chance: Chance, group: Segments, dispersion: float, known: Sequence[Segments]
    ) -> None:
        self.chance, self.sites, self.inventory = chance, chance.sites, chance.sites.inventory
        self.group, self.dispersion, self.known = group, dispersion, known
        self.classes = classes_within(self.inventory, group)[0]
        self.class_cost = math.log(len(self.classes))
        self.pair_cost = 2 * self.class_cost + _DOUBT
        # Consonants can block vowel harmony. The reverse is unattested (Kim 2022, §5.3).
        others = [g for g in self.sites.groups.values() if self.sites.is_vocalic(group)]
        self.blocking_groups = list(dict.fromkeys([group, *others]))
        self.natural = {
            c for g in self.blocking_groups for c in classes_within(self.inventory, g)[0]
        }
        self.change_cost = math.log(2 * max(len(self.natural), self.inventory.edge))
        self.count, self.tier_pairs = cache(chance.count), cache(lambda t: tier_pairs(chance, t))
        self.departures = cache(self._departures)

    def _both_ways(self, pattern: Pattern) -> list[Pattern]:
        if pattern.first.isdisjoint(pattern.second) and not self._odd_sides(pattern):
            counts = self.count(pattern.mirrored).over()
            if counts.odds < AVOIDED and counts.gain > 3 * self.dispersion:
                return [pattern, pattern.mirrored]
        return [pattern]

    def with_mirror(self, pattern: Pattern) -> list[Pattern]:
        """The pattern, and its mirror image too if that is avoided about as much."""
        odds = self.count(pattern).odds
        return [p for p in self._both_ways(pattern) if abs(self.count(p).odds - odds) < _ODDS_APART]

    def counts(self, pattern: Pattern) -> Counts:
        first, *mirror = map(self.count, self.with_mirror(pattern))
        return sum(mirror, first)

    def gain(self, pattern: Pattern) -> float:
        """The mean of the gains with one rate for all far pairs, and with one for each band.

        The first alone would take decay for blocking; the second misses a distant blocker.
        """
        gains = [
            counts.gain + counts.over(stop=NEAR + 1).gain + counts.over(NEAR + 1).gain
            for counts in map(self.count, self._both_ways(pattern))
        ]
        return sum(gains) / 2 / self.dispersion

    def _departures(self, tier: Segments) -> set[tuple[int, int]]:
        """For each natural class, how many segments or classes must leave it, and join it."""

        def pieces(part: Segments) -> int:
            return 1 if part in self.natural else len(part)

        return {(pieces(base - tier), pieces(tier - base)) for base in self.classes if base & tier}

    def tier_cost(self, pattern: Pattern) -> float:
        """The tier's description length, or what is saved by reusing a known one."""
        tier, gain = pattern.tier - self.inventory.morpheme_boundaries, self.gain(pattern)
        if pattern.tier in self.known:
            return -max(self.class_cost, _SHARE_FOR_TIER * gain)
        bystanders = tier - pattern.pair
        # The more exceptions there are, the likelier some segment is to mark them by accident.
        share = max(_SHARE_FOR_BLOCKER, self.counts(pattern).odds / 2) * bool(bystanders)
        joining = max(self.change_cost, share * gain)
        changes = min(
            left * self.change_cost + new * joining for left, new in self.departures(tier)
        )
        # Where the data can't decide, the vowels come first, and then the smallest class.
        if tier >= self.group and self.sites.is_vocalic(self.group):
            return changes
        return changes + 1 + _COST_OF_BYSTANDER * len(bystanders)

    def score(self, pattern: Pattern) -> float:
        # An odd class costs a little less than an odd tier, so a tier bends only for a reason.
        gain = self.gain(pattern)
        naming = self._odd_sides(pattern) * max(self.change_cost - 1, _SHARE_FOR_BLOCKER * gain)
        return gain - self.tier_cost(pattern) - naming

    def _odd_sides(self, pattern: Pattern) -> int:
        """How many of the two sides are no natural class, even on the pattern's own tier."""
        named = classes_within(self.inventory, pattern.tier & self.group)[0]
        return len({pattern.first, pattern.second}.difference(named))

    def natural_homes(self, pattern: Pattern) -> list[Pattern]:
        """The pattern on its own segments, on each class that holds it, and on the known tiers."""
        tiers = [pattern.pair, *(members for members in self.classes if pattern.pair <= members)]
        tiers += [tier | self.inventory.morpheme_boundaries for tier in tiers]
        homes = [pattern.on(tier) for tier in dict.fromkeys([*tiers, *self.known])]
        return [home for home in homes if home.first and home.second]

    def refined(self, pattern: Pattern, allowed: Callable[[Pattern], bool]) -> Pattern:
        """Climb from the pattern by the best allowed move, until none helps."""
        while True:
            moves = [*self.natural_homes(pattern), *self._moves(pattern)]
            usable = [move for move in moves if move.first and move.second and allowed(move)]
            best = max(usable, key=self.score, default=pattern)
            if self.score(best) <= self.score(pattern) + 1e-6:
                return max(self._both_ways(pattern), key=lambda own: self.count(own).gain)
            pattern = best

    def _moves(self, pattern: Pattern) -> Iterator[Pattern]:
        tier, bystanders = pattern.tier, pattern.tier - pattern.pair
        for segment in self.inventory.ordered(tier):
            yield pattern.on(tier - {segment})
        for leaving in classes_within(self.inventory, bystanders)[0][:30] if bystanders else ():
            yield pattern.on(tier - leaving)
        for joining in self._blockers(pattern):
            yield pattern.on(tier | joining)
        yield from self._wider_pairs(pattern)
        for wider in dict.fromkeys([tier & self.group, self.group]):
            for found in self._overlapping_pairs(pattern, wider):
                yield found.on(tier | found.pair)
                yield found

    def _wider_pairs(self, pattern: Pattern) -> Iterator[Pattern]:
        """With one more segment on the tier and in the pair, of those that behave most alike."""
        first, second, tier = pattern
        pairs, mask = self.tier_pairs(self.group).sum(axis=0), self.inventory.mask
        as_first, as_second = pairs @ mask(second)[:-1], mask(first)[:-1] @ pairs
        for counts in (as_first, as_second):
            gains = poisson_gain(*counts) * mask(self.group - tier)[:-1]
            for code in np.argsort(-gains, kind="stable")[: min(3, np.count_nonzero(gains))]:
                new = {self.inventory.segments[code]}
                yield Pattern(first | new, second | new, tier | new)
                if counts is as_first:
                    yield Pattern(first | new, second, tier | new)
                else:
                    yield Pattern(first, second | new, tier | new)

    def _overlapping_pairs(self, pattern: Pattern, tier: Segments) -> Iterator[Pattern]:
        gains = avoidance(self.inventory, self.tier_pairs(tier | pattern.tier).sum(axis=0), tier)
        members = classes_within(self.inventory, tier)[1]
        overlaps = [members @ self.inventory.mask(side)[:-1] > 0 for side in pattern[:2]]
        return islice(best_pairs(self.inventory, gains * np.outer(*overlaps), tier), 3)

    def _blockers(self, pattern: Pattern) -> list[Segments]:
        """The few classes off the tier that would raise the gain most by joining it."""
        options = [
            members
            for group in self.blocking_groups
            if group - pattern.tier
            for members in classes_within(self.inventory, group - pattern.tier)[0]
        ]
        if not options:
            return []
        members = np.array([self.inventory.mask(option)[:-1] for option in options], np.float32)
        left = np.zeros((2, len(options)))
        for own in self.with_mirror(pattern):
            openings = own.openings(self.sites)
            figures = self.chance.at(openings, own.second)[:2]
            for start in range(0, len(openings.sites), 4_000):
                part = slice(start, start + 4_000)
                between = self.sites.back[:, openings.sites[part]] < openings.distances[part]
                left += figures[:, part] @ (between.T.astype(np.float32) @ members.T == 0)
        best = np.argsort(-poisson_gain(*left), kind="stable")[:_BLOCKERS_TRIED]
        return [options[at] for at in best if not self._takes_part(pattern, options[at])]

    def _takes_part(self, pattern: Pattern, members: Segments) -> bool:
        """A consonant that agrees with the vowels marks exceptional words. It blocks nothing."""
        if members <= self.group:
            return False
        last = self.sites.last_on(pattern.tier & self.group)[0]
        here = self.inventory.mask(members)[self.sites.symbols]
        slots = self.sites.weights * self.sites.in_group[self.sites.group_of(members)]
        first, second = (
            (slots @ (here & after) + 1) / (slots @ after + 1)
            for after in (self.inventory.mask(side)[last] for side in pattern[:2])
        )
        return bool(min(first, second) < 0.5 * max(first, second))
