"""Minimal pairs: two words, one segment apart, of which only one breaks a constraint."""

from collections.abc import Iterator

import numpy as np

from maxent.grammar import Grammar
from maxent.sample.conditions import Conditions, find_constraints
from maxent.sample.draw import draw_words
from maxent.sample.lattice import Lattice, keys
from maxent.sample.words import (
    Attested,
    Chosen,
    attested_words,
    check_request,
    count_words,
    lattice_of,
    shortage,
)
from maxent.score import violation_counts
from tsl.arrays import Floats, Ints
from tsl.constraints import Constraint
from tsl.errors import InputError
from tsl.table import Table

MAX_PAIRS = 5_000

_BATCH = 500
# The search gives up after this many batches in a row without a pair, or this many in all.
_BARREN_BATCHES, _MOST_BATCHES = 6, 100
_SLACK = 1e-9


def minimal_pairs(
    grammar: Grammar,
    constraint: str | Constraint,
    n: int = 10,
    *,
    seed: int = 0,
    tolerance: float = 0,
    length: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    template: str | None = None,
    obeys: Chosen = (),
    breaks: Chosen = (),
    unattested: Attested | None = None,
) -> Table:
    """`n` pairs of words that differ in one segment: one `obeys` the constraint, one `breaks` it.

    The breaking word is drawn as by `sample`, and repaired in the way that least changes its
    other violations. `other_differences` is the weight of those changes, and a pair is kept
    if that is within the `tolerance`. Both words meet the conditions, and no word recurs.
    """
    check_request(n, seed, MAX_PAIRS)
    if not tolerance >= 0:
        raise InputError("--tolerance must be at least 0")
    inventory, rng = grammar.inventory, np.random.default_rng(seed)
    (chosen,) = find_constraints(grammar, constraint)
    obeyed, broken = find_constraints(grammar, obeys), find_constraints(grammar, breaks)
    good = Conditions.of(inventory, template, [*obeyed, chosen], broken)
    bad = Conditions.of(inventory, template, obeyed, [*broken, chosen])
    lattice = lattice_of(grammar, bad, n, length, min_length, max_length)
    attested = attested_words(grammar, unattested, lattice)
    available, excluded = count_words(lattice, attested)
    if available < n:
        raise shortage(lattice, available, len(excluded), n)
    used = set(keys(lattice.padded(attested)))
    pairs: list[tuple[Ints, Ints, float]] = []
    tried = barren = 0
    while len(pairs) < n:
        if tried == available or barren == _BARREN_BATCHES or tried >= _MOST_BATCHES * _BATCH:
            raise InputError(
                f"{tried:,} words that break {chosen} gave {len(pairs)} minimal pairs, not {n}; "
                "let their other violations differ with --tolerance, drop a condition, or lower -n"
            )
        size = min(_BATCH, available - tried)
        words = draw_words(lattice, size, rng, excluded, distinct=True)
        excluded.update(keys(words))
        tried, barren, paired = tried + size, barren + 1, -1
        for row, repair, change in _repairs(grammar, chosen, lattice, good, words, tolerance, rng):
            if row != paired and repair.tobytes() not in used:
                used.add(repair.tobytes())
                pairs.append((repair, words[row], change))
                barren, paired = 0, row
    *sides, changes = zip(*pairs[:n], strict=True)
    repaired, drawn = (lattice.unpadded(np.array(side)) for side in sides)
    return Table(
        {
            "obeys": repaired.texts(),
            "breaks": drawn.texts(),
            "harmony_obeys": grammar.harmony(repaired),
            "harmony_breaks": grammar.harmony(drawn),
            "other_differences": changes,
        }
    )


def _repairs(
    grammar: Grammar,
    chosen: Constraint,
    lattice: Lattice,
    good: Conditions,
    words: Ints,
    tolerance: float,
    rng: np.random.Generator,
) -> Iterator[tuple[int, Ints, float]]:
    """Each word's row, with each repair and the weight of its other changes, least first."""
    rows, columns = (np.repeat(at, lattice.edge) for at in np.nonzero(words != lattice.edge))
    repairs = words[rows]
    repairs[np.arange(len(rows)), columns] = np.arange(len(rows)) % lattice.edge
    passing = good.passed_by(lattice.unpadded(repairs))
    rows, repairs = rows[passing], repairs[passing]

    is_chosen = np.array([constraint == chosen for constraint in grammar.constraints], dtype=bool)
    others: Floats = np.where(is_chosen, 0, grammar.weights)
    drawn = lattice.unpadded(words)
    # Harmony is far cheaper than a count for each constraint, and bounds their differences.
    gaps = grammar.machine.harmony(others, lattice.unpadded(repairs))
    close = np.abs(gaps - grammar.machine.harmony(others, drawn)[rows]) <= tolerance + _SLACK
    rows, repairs = rows[close], repairs[close]
    counts = violation_counts(grammar, lattice.unpadded(repairs))
    changes = np.abs(counts - violation_counts(grammar, drawn)[rows]) @ others
    for at in np.lexsort((rng.random(len(rows)), changes.round(9), rows)):
        if changes[at] <= tolerance + _SLACK:
            yield int(rows[at]), repairs[at], float(changes[at])
