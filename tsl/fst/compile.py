"""Tiers and constraints as machines."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

import numpy as np
import pynini

from tsl.constraints import Constraint, Reach
from tsl.errors import LimitError
from tsl.fst.binary import Arcs, ArcType, to_fst
from tsl.fst.counter import Counter
from tsl.fst.symbols import with_symbols
from tsl.inventory import EDGE, Inventory
from tsl.tiers import Tier

State = TypeVar("State", bound=Hashable)
Partial = frozenset[tuple[int, str]]

_MAX_COUNTER_STATES = 5_000


def tier_fst(inventory: Inventory, tier: Tier, arc_type: ArcType = "standard") -> pynini.Fst:
    """The transducer that projects a word: it deletes the segments that are off the tier."""
    labels = np.arange(1, inventory.edge + 1)
    loops = np.zeros_like(labels)
    kept = labels * inventory.mask(tier.segments)[:-1]
    arcs = Arcs(loops, labels, kept, np.zeros(len(labels)), loops, np.zeros(1))
    return with_symbols(to_fst(arcs, arc_type), inventory)


def constraint_fst(
    inventory: Inventory, constraint: Constraint, weight: float = 1, arc_type: ArcType = "standard"
) -> pynini.Fst:
    """The acceptor in which a word costs `weight` for each violation.

    It skips segments that are off the tier, so it takes whole words and projections alike,
    except that a constraint with a reach needs the whole word to measure distance.
    """
    fst = compile_counter(inventory, constraint).acceptor(np.array([float(weight)]), arc_type)
    return with_symbols(fst, inventory)


@lru_cache(maxsize=4096)
def compile_counter(inventory: Inventory, constraint: Constraint) -> Counter:
    """The minimal counter of one constraint."""
    if constraint.reach is not None:
        return _reach_counter(inventory, constraint, constraint.reach)
    return _ngram_counter(inventory, constraint)


def _ngram_counter(inventory: Inventory, constraint: Constraint) -> Counter:
    """A state is the set of matches under way: each one's length and, for identity, its start."""
    classes, last = constraint.classes, len(constraint.classes) - 1

    def read(partial: Partial, symbol: str) -> tuple[Partial, int]:
        if symbol != EDGE and symbol not in constraint.tier.segments:
            return partial, 0
        remembered = constraint.unless_identical and symbol != EDGE and symbol in classes[-1]
        grown = [
            (length + 1, first)
            for length, first in (*partial, (0, symbol if remembered else ""))
            if symbol in classes[length]
        ]
        done = sum(length > last and (last == 0 or first != symbol) for length, first in grown)
        return frozenset(match for match in grown if match[0] <= last), done

    return _tabulate(inventory, constraint, *read(frozenset(), EDGE), read)


def _reach_counter(inventory: Inventory, constraint: Constraint, reach: Reach) -> Counter:
    """A state is how many more counted segments may pass; -1 when no match is under way."""
    first, second = constraint.classes

    def read(room: int, symbol: str) -> tuple[int, int]:
        if symbol != EDGE and symbol not in constraint.tier.segments:
            return max(room - (symbol in reach.counted), -1), 0
        return reach.most if symbol in first else -1, int(room >= 0 and symbol in second)

    return _tabulate(inventory, constraint, *read(-1, EDGE), read)


def _tabulate(
    inventory: Inventory,
    constraint: Constraint,
    start: State,
    opening_marks: int,
    read: Callable[[State, str], tuple[State, int]],
) -> Counter:
    """Explore the states, reading one segment for each kind that the constraint tells apart."""
    sets = [constraint.tier.segments, *constraint.classes]
    if constraint.reach is not None:
        sets.append(constraint.reach.counted)
    if constraint.unless_identical:
        sets += [frozenset({s}) for s in constraint.classes[0] & constraint.classes[-1]]
    kinds: dict[tuple[bool, ...], int] = {}
    kind = [kinds.setdefault(tuple([s in x for x in sets]), len(kinds)) for s in inventory.segments]
    examples = [inventory.segments[kind.index(number)] for number in kinds.values()]
    numbers, states, rows = {start: 0}, [start], []
    for state in states:
        row = []
        for segment in examples:
            target, marks = read(state, segment)
            if target not in numbers:
                numbers[target] = len(states)
                states.append(target)
            row.append((numbers[target], marks))
        # The opening edge is read before the start state, so its mark is paid at the end.
        rows.append([*row, (0, read(state, EDGE)[1] + opening_marks)])
        if len(states) > _MAX_COUNTER_STATES:
            raise LimitError(f"{constraint} needs too many states; narrow its outer classes")
    table = np.array(rows)
    small = Counter(table[..., 0], table[..., 1], np.arange(3, dtype=np.uint8)[:, None]).minimized()
    columns = [*kind, len(kinds)]
    return Counter(small.targets.take(columns, 1), small.labels.take(columns, 1), small.marks)
