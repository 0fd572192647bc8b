"""The Restrictive Tier Learner's evaluation of placeholder trigrams (Kim 2022, §3.3–3.5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from maxent.engine.ngrams import expected_ngrams
from maxent.evidence import Evidence, Intervener, Ratio, Verdict
from maxent.fit.newton import fitted
from maxent.fit.objective import Model, Objective
from maxent.induce.ipl import placeholder_trigrams, with_tier
from maxent.induce.vowels import find_vowels
from maxent.select.gain import poisson_gain
from maxent.select.run import Run
from tsl.arrays import Floats
from tsl.constraints import Constraint
from tsl.errors import InputError
from tsl.fst.compile import compile_counter
from tsl.inventory import EDGE, Inventory, Segments
from tsl.notation import named_constraint
from tsl.tiers import Tier, broad_classes, default_tier

# A weight is above zero if it brings this gain: a one-sided likelihood-ratio test at p < 0.001.
SIGNIFICANT_GAIN = 4.77
_FEWEST_WORDS = 3
_CLEARLY_AVOIDED = 0.4


def evaluation_tiers(inventory: Inventory, run: Run) -> dict[str, Segments]:
    groups = broad_classes(inventory, find_vowels(inventory, run.settings))
    if not groups:
        raise InputError(
            "rtl must tell vowels from consonants, and the chart has no syllabic feature; add "
            "one, or name the vowels, as in --vowels '{a e i o u}'"
        )
    return groups


def rtl_evidence(run: Run, baseline: Model) -> Iterator[Evidence]:
    evaluator = Evaluator(run, baseline)
    for trigram in evaluator.trigrams:
        run.reached("testing trigrams", baseline)
        yield evaluator.evaluate(trigram)


class Evaluator:
    """Runs Kim's two tests. They count each distinct word once."""

    def __init__(self, run: Run, baseline: Model) -> None:
        self.run, self.inventory = run, baseline.machine.inventory
        self.groups = evaluation_tiers(self.inventory, run)
        self.trigrams = list(placeholder_trigrams(baseline))
        objective = baseline.objective
        if (objective.word_weights != 1).any():
            objective = Objective(objective.corpus, replace(run.settings, frequency="types"))
            baseline = fitted(Model(objective, baseline.machine, baseline.weights))
        self.objective, self.baseline = objective, baseline
        self.uniform = fitted(baseline.keeping([c.text == "*[]" for c in baseline.constraints]))
        self._expected = cache(lambda model, tier: expected_ngrams(model.traffic, tier, 3))

    def evaluate(self, trigram: Constraint) -> Evidence:
        first, _, last = trigram.classes
        probe = self._on_evaluation_tier(trigram)
        if probe is None:
            reason = f"{trigram} pairs consonants with vowels, so it is not evaluated: no tier."
            return Evidence(trigram.text, first, last, Verdict.NOT_TESTED, reason)
        first, _, last = probe.classes
        controlled = self._controlled(self.baseline, probe)
        nearby = _nearby(controlled, trigram)
        verdict, ratio, finding = self._unboundedness(controlled, probe)
        if (
            poisson_gain(np.array(nearby[1:2]), np.array(nearby[2:]))
            < (self.run.settings.gain or 0) / 2
        ):
            verdict = Verdict.TOO_LITTLE_DATA
            finding = f"owes most of its gain to the rarity of its classes (O/E {nearby}): no tier."
        reason = f"{trigram} {finding}"
        evidence = Evidence(
            trigram.text, first, last, verdict, reason, None, ratio, (nearby, ratio)
        )
        if verdict != Verdict.UNBOUNDED:
            return evidence
        interveners = tuple(self._interveners(probe, nearby.value))
        blockers = [found.segment for found in interveners if found.blocks]
        reason += f" It is blocked by {', '.join(blockers)}." if blockers else " Nothing blocks it."
        evidence = replace(evidence, interveners=interveners, reason=reason)
        return with_tier(evidence, self.inventory, first | last | set(blockers), self.run)

    def _on_evaluation_tier(self, trigram: Constraint) -> Constraint | None:
        """``*X[]Y`` on the consonants or the vowels. Opposite vowels, a class loses its glides."""
        first, _, last = trigram.classes
        for name, group in self.groups.items():
            inside = [side <= group for side in (first, last)]
            if all(inside) or (name == "vowels" and any(inside) and first & group and last & group):
                classes = first & group, group, last & group
                tier = Tier(name, group)
                if self.run.settings.project_boundaries:
                    tier = Tier(name, group | self.inventory.morpheme_boundaries)
                return named_constraint(
                    self.inventory, tier, classes, unless_identical=trigram.unless_identical
                )
        return None

    def _controlled(self, model: Model, probe: Constraint) -> Model:
        """The model with ``*X`` and ``*Y``, so that rare classes don't pass for a restriction."""
        local = default_tier(self.inventory)
        sides = (named_constraint(self.inventory, local, [probe.classes[at]]) for at in (0, -1))
        controls = [c for c in dict.fromkeys(sides) if c not in model.constraints]
        return fitted(model.extended(controls, [0.0] * len(controls)))

    def _unboundedness(self, model: Model, probe: Constraint) -> tuple[Verdict, Ratio, str]:
        context = f"across one more {probe.tier.name.removesuffix('s')}"
        ratio, weight, gain = _refit(model, probe, context)
        if gain < SIGNIFICANT_GAIN and self._trigrams_see_every_pair(probe.tier):
            # Then the placeholder trigrams already are the tier's bigrams, and hide the answer.
            others = [c not in self.trigrams for c in model.constraints]
            unaided = _refit(fitted(model.keeping(others)), probe, context)
            if unaided[0].value < _CLEARLY_AVOIDED:
                ratio, weight, gain = unaided
        figures = f"O/E {ratio}; weight {weight:.2f}, gain {gain:.1f}"
        if gain >= SIGNIFICANT_GAIN:
            return Verdict.UNBOUNDED, ratio, f"is unbounded ({figures})."
        if ratio.expected < 2 * SIGNIFICANT_GAIN and not ratio.interval[0] > 0.1:
            return Verdict.UNTESTABLE, ratio, f"{Verdict.UNTESTABLE} ({figures}): no tier."
        return Verdict.BOUNDED, ratio, f"is trigram-bound ({figures}): no tier."

    def _trigrams_see_every_pair(self, tier: Tier) -> bool:
        places = np.flatnonzero(self.inventory.mask(tier.segments | {EDGE})[self._stream])
        inside = self._stream[places] != self.inventory.edge
        gaps = np.diff(places)[inside[1:] & inside[:-1]]
        return bool((gaps > 2).sum() <= 0.02 * len(gaps))

    @property
    def _stream(self) -> np.typing.NDArray[np.integer]:
        return self.objective.corpus.words.stream

    def _interveners(self, probe: Constraint, nearby_rate: float) -> Iterator[Intervener]:
        """``*X s Y`` for each segment s. Its weight is zero just where O reaches E."""
        tier = probe.tier.segments
        observed = self._across(probe, self.objective.ngrams(tier, 3))
        tests = {"against uniform strings": self.uniform, "against the baseline": self.baseline}
        ratios, blocks = [], np.zeros(len(tier), dtype=bool)
        for context, model in tests.items():
            expected = self._across(probe, self._expected(model, tier))
            ratios.append([Ratio(context, *pair) for pair in np.c_[observed, expected].tolist()])
            blocks |= _released(observed, expected, nearby_rate)
        for segment, blocking, *own in zip(
            self.inventory.ordered(tier), blocks, *ratios, strict=True
        ):
            if segment in probe.classes[1]:
                examples = self._examples(probe, segment) if blocking else ()
                yield Intervener(segment, bool(blocking), tuple(own), examples)

    def _across(self, probe: Constraint, trigrams: Floats) -> Floats:
        visible = self.inventory.mask(probe.tier.segments | {EDGE})
        first, _, last = (self.inventory.mask(members)[visible] for members in probe.classes)
        pairs = np.outer(first, last) & ~(np.eye(len(first), dtype=bool) & probe.unless_identical)
        counts: Floats = (trigrams * pairs[:, None, :]).sum(axis=(0, 2))[:-1]
        return counts

    def _examples(self, probe: Constraint, segment: str) -> tuple[str, ...]:
        words = self.objective.corpus.words
        across = replace(probe, classes=(probe.classes[0], frozenset({segment}), probe.classes[2]))
        found = np.flatnonzero(compile_counter(self.inventory, across).count(words))
        return tuple(words.take(found[np.argsort(words.lengths[found], kind="stable")[:3]]).texts())


def _nearby(model: Model, trigram: Constraint) -> Ratio:
    """The trigram's O/E when its own weight is taken away."""
    number = model.constraints.index(trigram)
    without = model.reweighted(model.weights * (np.arange(len(model.weights)) != number))
    observed, expected = float(without.observed[number]), float(without.expected[number])
    return Ratio("across one segment", observed, expected)


def _refit(model: Model, probe: Constraint, context: str) -> tuple[Ratio, float, float]:
    """The probe's O/E before it is added, and its weight and gain once all are refitted."""
    null = model.extended([probe], [0.0])
    ratio = Ratio(context, float(null.observed[-1]), float(null.expected[-1]))
    if ratio.observed >= ratio.expected:
        return ratio, 0.0, 0.0
    refitted = fitted(null)
    return ratio, float(refitted.weights[-1]), null.loss - refitted.loss


def _released(
    observed: Floats, expected: Floats, nearby_rate: float
) -> np.typing.NDArray[np.bool_]:
    """Where O is not significantly below E, and is well above what the restriction allows."""
    from scipy.special import pdtr, pdtrc

    at_chance = (observed >= 0.8 * expected) | (pdtr(observed, expected) > 0.05)
    at_chance &= observed >= _FEWEST_WORDS
    elsewhere = observed[~at_chance].sum() / max(expected[~at_chance].sum(), 1e-9)
    allowed = expected * min(np.fmax(nearby_rate, elsewhere), 1)
    return at_chance & (pdtrc(np.maximum(observed - 1, 0), allowed) < 0.01)
