"""The frequency column of a word list."""

import logging
import math
import re

import numpy as np

from tsl.arrays import Floats
from tsl.errors import InputError
from tsl.formats import layout
from tsl.formats.entries import Entries
from tsl.formats.sheet import Block
from tsl.limits import MAX_COUNT

log = logging.getLogger(__name__)


def find_counts(entries: Entries, asked: layout.ColumnName | None) -> int | None:
    """The column asked for, or named for frequency, or, with no header, just after the words."""
    if asked is not None:
        found = [layout.find_column(entries.names, asked)]
    elif entries.has_header:
        found = layout.headed(entries.names, layout.COUNT_HEADERS)
        found = [at for at in found if at != entries.word_column]
    else:
        after = entries.word_column + 1
        found = [after] if layout.is_numeric(entries.sample.column(after)) else []
    if not found:
        return None
    cells = entries.sample.column(found[0])
    dotted = [cell for cell in cells if "." in cell]
    if dotted and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", cell) for cell in dotted):
        log.warning("%s: %s is read as a decimal, not as thousands", entries.path, dotted[0])
    return found[0]


def read_counts(entries: Entries, block: Block, column: int | None) -> Floats:
    """Each row's frequency. With no header the column is optional, and a blank counts once."""
    if column is None:
        return np.ones(len(block))
    cells = block.column(column)
    if not entries.has_header and not all(cells):
        cells = [cell or "1" for cell in cells]
    counts = np.fromiter(map(_number, cells), float, len(cells))
    wrong = np.flatnonzero(~((counts >= 0) & (counts <= MAX_COUNT)))
    if len(wrong):
        raise InputError(
            f"{cells[wrong[0]]!r} is no frequency; write a number from 0 to {MAX_COUNT:.0e}, "
            "as in 1200 or 0.5, with no comma or space",
            entries.path,
            block.lines[wrong[0]],
        )
    return counts


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
