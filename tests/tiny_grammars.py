"""Grammars small enough to enumerate, and the definitions to check them against."""

import math
import random
from collections import Counter
from itertools import product

from maxent.grammar import Grammar, Weighted
from maxent.lengths import Lengths
from tsl.inventory import Inventory
from tsl.notation import parse_constraint, parse_tier

# The names are awkward on purpose.
CHART = Inventory(("ʧ'", '"', "a", "i"), ("syll", "high", "cg"), ("-0+", "-0-", "+-0", "++0"))
JOINT = Lengths("joint", (0, 2, 5, 9, 4), 1, 4)
PER_LENGTH = Lengths("per-length", (0, 2, 0, 9, 4), 1, 4)
RULES = (
    ("*[]", "default", 0.7),
    ("*[-syll][+wb]", "default", 1.5),
    ("*[+syll][+syll]", "default", 2.25),
    ("*[+wb][-cg][]", "default", 0.4),
    ("*[+high][-high]", "[+syll]", 1.9),
    ("*[-wb][+cg]", "[-syll]", 4.0),
)
_CLASSES = ["[]", "[+wb]", "[-wb]", "[+syll]", "[-syll]", "[+high]", "[^+cg]", '{a "}', "{# i}"]


def grammar_of(rules=RULES, lengths=JOINT, chart=CHART):
    entries = [
        Weighted(parse_constraint(chart, text, parse_tier(chart, tier)), weight)
        for text, tier, weight in rules
    ]
    return Grammar(chart, tuple(entries), lengths)


def random_grammar(seed, *, plain=False):
    """Six constraints of any kind on any tiers, joint for even seeds."""
    rng, rules = random.Random(seed), []
    conditions = [""] if plain else ["", "", " unless identical", " within 1 [-syll]"]
    while len(rules) < 6:
        text = "*" + "".join(rng.choices(_CLASSES, k=rng.randint(1, 4))) + rng.choice(conditions)
        tier = rng.choice(["default", "default", "[+syll]", '{a i "}'])
        rule = text, tier, rng.uniform(0, 2.5)
        try:
            grammar_of([rule])
        except ValueError:
            continue
        rules.append(rule)
    return grammar_of(rules, PER_LENGTH if seed % 2 else JOINT)


def strings(*lengths, chart=CHART):
    return [" ".join(word) for n in lengths for word in product(chart.segments, repeat=n)]


def count(constraint, word):
    return len(constraint.matches(word.split()))


def harmony(grammar, word):
    return -sum(weight * count(constraint, word) for constraint, weight, *_ in grammar.entries)


def distribution(grammar, *lengths):
    """Each word's probability, given one of those lengths, from the model's definition."""
    masses = {word: math.exp(harmony(grammar, word)) for word in strings(*lengths)}
    if not grammar.lengths.is_joint:
        z, counts = Counter(), grammar.lengths.counts
        for word, mass in masses.items():
            z[len(word.split())] += mass
        stop = (sum(counts) + 1) / (sum(n * c for n, c in enumerate(counts)) + 2)
        for word in masses:
            n = len(word.split())
            seen = counts[n] if n < len(counts) else 0
            masses[word] *= (seen + stop * (1 - stop) ** (n - 1)) / z[n]
    return normalised(masses)


def normalised(masses):
    total = sum(masses.values())
    return {word: mass / total for word, mass in masses.items()}
