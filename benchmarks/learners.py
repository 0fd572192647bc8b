"""Measure how often rtl finds a planted tier, and what each option costs on Shona.

    python benchmarks/learners.py CORPORA_FOLDER

It rewrites its tables in docs/learners.md.
"""

import sys
import time
from pathlib import Path

from pages import markdown, replace_block

from tierlearn import Table, learn, read_corpus
from tsl.synthetic.generate import generate, same_analysis

SEEDS = range(20)
SIZES = (2_000, 8_000)
KINDS = ("none", "trigram-bound", "unbounded", "harmony", "blocker")
SHONA = {"method": "rtl", "gain": 195, "max_constraints": 60}
OPTIONS = {
    "--gamma 5": {"gamma": 5},
    "--inviolable": {"inviolable": True},
    "--criterion oe": {"criterion": "oe"},
    "--complements": {"complements": True},
    "--identity": {"identity": True},
    "--tier [+syll]": {"tiers": "[+syll]"},
    "--normalize joint": {"normalize": "joint"},
    "--l2 0.5": {"l2": 0.5},
    "--prune --standard-errors": {"prune": True, "standard_errors": True},
    "--max-n 4": {"max_n": 4},
}


def outcome(kind, size, seed):
    """Whether the tiers are the planted ones, and whether one holds the pattern and a blocker."""
    language = generate(kind, size, seed)
    tiers = [tier.segments for tier in learn(language.corpus, method="rtl").grammar.projected]
    restricted = frozenset().union(*(c for ban in language.constraints for c in ban.classes))
    blockers = frozenset().union(*language.tiers) - restricted
    return same_analysis(language, tiers), any(restricted < t and blockers & t for t in tiers)


def rates():
    rows = {}
    for kind in KINDS:
        for size in SIZES:
            right, blocked = map(sum, zip(*(outcome(kind, size, s) for s in SEEDS), strict=True))
            print(kind, size, right, file=sys.stderr)
            rows.setdefault((kind, "the planted tiers and no other"), []).append(right)
            if kind == "blocker":
                rows.setdefault((kind, "a tier with a planted blocker"), []).append(blocked)
    names = ["language", "result", *(f"{size:,} words" for size in SIZES)]
    return Table.from_rows(names, [(*key, *counts) for key, counts in rows.items()])


def costs(corpus):
    def seconds(options):
        start = time.process_time()
        learn(corpus, **SHONA | options)
        return time.process_time() - start

    plain = min(seconds({}) for _ in range(3))
    rows = [("none", plain), *((f"`{name}`", seconds(own)) for name, own in OPTIONS.items())]
    return Table.from_rows(["option", "seconds", "times"], [(*r, r[1] / plain) for r in rows])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    shona = read_corpus(Path(sys.argv[1]) / "shona")
    replace_block("learners.md", "rates", markdown(rates()))
    replace_block("learners.md", "costs", markdown(costs(shona), 1))
