"""Symbol tables, and words as FSTs. A segment's label is its code plus one; 0 is epsilon."""

from collections.abc import Sequence

import numpy as np
import pynini
import pywrapfst

from tsl.fst.binary import Arcs, ArcType, to_fst
from tsl.inventory import Inventory
from tsl.words import Words

EPSILON = "<eps>"


def symbol_table(names: Sequence[str], title: str = "segments") -> pywrapfst.SymbolTable:
    table = pywrapfst.SymbolTable(title)
    for name in (EPSILON, *names):
        table.add_symbol(name)
    return table


def with_symbols(fst: pynini.Fst, inventory: Inventory) -> pynini.Fst:
    """Attach the segments' symbol table to both sides of the machine."""
    table = symbol_table(inventory.segments)
    fst.set_input_symbols(table)
    fst.set_output_symbols(table)
    return fst


def word_fst(
    inventory: Inventory, word: str | Sequence[str], arc_type: ArcType = "standard"
) -> pynini.Fst:
    """The acceptor of one word, given as its segments or with spaces between them."""
    segments = word.split() if isinstance(word, str) else word
    labels = Words.encode(inventory, [segments]).codes.astype(int) + 1
    states = np.arange(len(labels))
    finals = np.append(np.full(len(labels), np.inf), 0)
    arcs = Arcs(states, labels, labels, np.zeros(len(labels)), states + 1, finals)
    return with_symbols(to_fst(arcs, arc_type), inventory)
