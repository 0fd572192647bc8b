"""Reading and writing feature charts."""

import logging
import re
from collections.abc import Sequence
from statistics import fmean

from tsl.errors import FilePath, InputError, located
from tsl.formats.sheet import Row, read_sheet, split_rows
from tsl.inventory import EDGE_FEATURES, EDGE_SYMBOLS, Inventory, check_names
from tsl.limits import MAX_CHART_BYTES
from tsl.table import Table

log = logging.getLogger(__name__)

_SIGNS = {"+": "+", "＋": "+", "0": "0", "０": "0", "0.0": "0"} | dict.fromkeys("-−–—‐‑－", "-")
_CORNERS = ("segment", "segments", "phoneme", "phonemes", "phone", "symbol", "ipa", "sound", "seg")
_FEATURE_NAME = re.compile(
    r"\W*(syl|cons|son|cont|voi|nas|lab|cor|dor|high|low|back|round|lat|strid|front|long)", re.I
)


def read_chart(path: FilePath) -> Inventory:
    """Read a table of ``+``, ``-`` and ``0``, with a row or a column for each segment."""
    return parse_chart(read_sheet(path, MAX_CHART_BYTES)[0], path)


def parse_chart(text: str, path: FilePath = "the chart") -> Inventory:
    """The chart in a text. Rows and columns for the word edge are left out: it is built in.

    >>> parse_chart("  syll wb\\n t - -\\n a + -\\n # 0 +")
    Inventory(segments=('t', 'a'), features=('syll',), values=('-', '+'))
    """
    with located(path):
        header, rows = _grid(_best_rows(text), path)
        header, rows = _names_first(header, rows, path)
        across = [(header.line, name) for name in header.cells[1:]]
        down = [(row.line, row.cells[0]) for row in rows]
        values = _values(header, rows, path)
        if _is_transposed(header.cells, [name for _, name in down]):
            log.info("%s: read with a column for each segment", path)
            across, down, values = down, across, list(map("".join, zip(*values, strict=True)))
        inventory = _inventory(down, across, values)
    for group in inventory.indistinguishable:
        log.warning(
            "%s: %s have the same features, so no natural class can separate them",
            path,
            " and ".join(group),
        )
    return inventory


def chart_table(inventory: Inventory) -> Table:
    """The chart as a table, whose `Table.to_tsv` is a file that `read_chart` reads back."""
    corner = next(name for name in (*_CORNERS, "") if name not in inventory.features)
    rows = [(s, *row) for s, row in zip(inventory.segments, inventory.values, strict=True)]
    return Table.from_rows((corner, *inventory.features), rows)


def _sign_count(cells: Sequence[str]) -> int:
    return sum(cell in _SIGNS for cell in cells)


def _best_rows(text: str) -> list[Row]:
    """The rows under the separator that sets the most signs apart."""
    readings, failure = [], None
    for separator in ("\t", ";", ",", None):
        try:
            readings.append(split_rows(text, separator))
        except InputError as error:
            failure = error
    best = max(readings, key=lambda rows: sum(_sign_count(row.cells[1:]) for row in rows))
    if failure and not any(_sign_count(row.cells) for row in best):
        raise failure
    return [row for row in best if any(row.cells)]


def _filled_width(cells: Sequence[str]) -> int:
    return max(at for at, cell in enumerate(cells, 1) if cell)


def _grid(rows: list[Row], path: FilePath) -> tuple[Row, list[Row]]:
    """The header and the rows under it, all of one width."""
    signs = [_sign_count(row.cells) for row in rows]
    filled = [sum(map(bool, row.cells)) for row in rows]
    first = next((at for at, n in enumerate(signs) if at and n and 2 * n >= filled[at] - 1), 0)
    if not first or signs[0] >= max(filled[0] - 1, 2):
        raise InputError(
            "this is no feature chart; it needs a row of feature names, "
            "then for each segment a row of +, - and 0, separated by tabs or commas",
            line=rows[0].line if rows else None,
        )
    widths = sorted(len(row.cells) for row in rows[first:])
    usual = widths[len(widths) // 2]
    # Titles have few cells or too many, and rows of group names repeat themselves.
    start = min(
        reversed(range(first)), key=lambda at: abs(len({*rows[at].cells} - {""}) - usual + 0.5)
    )
    if start:
        log.warning("%s: skipped what is above the header on line %d", path, rows[start].line)
    (line, names), rows = rows[start], rows[start + 1 :]
    width = _filled_width(names)
    lacks_corner = 2 * sum(_filled_width(row.cells) == width + 1 for row in rows) > len(rows)
    if names[0] and names[0].casefold() not in _CORNERS and (lacks_corner or usual > len(names)):
        names, width = ["", *names], width + 1
    writes_zeros = any("0" in row.cells[1:] for row in rows)
    for row in rows:
        if _filled_width(row.cells) > width or (len(row.cells) < width and writes_zeros):
            raise InputError(
                f"the row {row.cells[0]!r} has {_filled_width(row.cells) - 1} values and the "
                f"header has {width - 1} names; give each name one value, or remove the row",
                line=row.line,
            )
    padded = [Row(at, (cells + [""] * width)[:width]) for at, cells in rows]
    return Row(line, names[:width]), padded


def _names_first(header: Row, rows: list[Row], path: FilePath) -> tuple[Row, list[Row]]:
    """Put the column of names first, and leave out columns of notes, such as PHOIBLE has."""
    columns = [list(filter(None, cells)) for cells in zip(*(r.cells for r in rows), strict=True)]
    texts = [at for at, cells in enumerate(columns) if 2 * _sign_count(cells) < len(cells)]
    labelled = [at for at in texts if header.cells[at].casefold() in _CORNERS]
    names = (labelled or texts or [0])[0]
    notes = [at for at in texts if at != names and (at < names or _is_prose(columns[at]))]
    if notes:
        listed = ", ".join(header.cells[at] or str(at + 1) for at in notes)
        log.warning("%s: skipped columns that hold no feature values: %s", path, listed)
    used = [at for at, cells in enumerate(columns) if cells or header.cells[at]]
    kept = [names, *(at for at in used if at != names and at not in notes)]
    header, *rows = [Row(line, [cells[at] for at in kept]) for line, cells in (header, *rows)]
    return header, rows


def _is_prose(cells: Sequence[str]) -> bool:
    return not any(_SIGNS.get(cell[0], "0") in "+-" for cell in cells) and any(
        len(cell) > 1 for cell in cells
    )


def _values(header: Row, rows: list[Row], path: FilePath) -> list[str]:
    values, contours = [], []
    for line, (name, *cells) in rows:
        signs = ""
        for column, cell in zip(header.cells[1:], cells, strict=True):
            phases = {_SIGNS.get(phase.strip(), "?") for phase in (cell or "0").split(",")}
            if "?" in phases:
                cause = f"{name!r} has {cell!r} under {column!r}; write +, - or 0"
                raise InputError(cause, line=line)
            if len(phases) > 1:
                contours.append(f"{name} {column}")
            signs += phases.pop() if len(phases) == 1 else "0"
        if cells and not any(cells):
            log.warning("%s, line %d: %r has no values, so it is 0 throughout", path, line, name)
        values.append(signs)
    if contours:
        log.warning("%s: contours such as +,- are read as 0: %s", path, ", ".join(contours))
    return values


def _is_transposed(header: Sequence[str], down: Sequence[str]) -> bool:
    corner, *across = header
    known = [sum(bool(_FEATURE_NAME.match(name)) for name in names) for names in (across, down)]
    if any(known) or corner.casefold() in _CORNERS or not across:
        return known[1] > known[0]
    # With no familiar feature name, go by length: a segment's name is short.
    return fmean(map(len, down)) > max(3, fmean(map(len, across)))


def _inventory(
    segments: list[tuple[int, str]], features: list[tuple[int, str]], values: list[str]
) -> Inventory:
    """The inventory without the edge, from names that come with their lines."""
    features = [(line, " ".join(name.strip("[]± ").split())) for line, name in features]
    columns = [at for at, (_, name) in enumerate(features) if name.lower() not in EDGE_FEATURES]
    rows = [at for at, (_, name) in enumerate(segments) if name not in EDGE_SYMBOLS]
    if not columns:
        raise InputError("the chart has no features; give each a column of +, - and 0")
    names = []
    for kind, entries, kept in (("segment", segments, rows), ("feature", features, columns)):
        names.append(tuple(entries[at][1] for at in kept))
        check_names(kind, names[-1], [entries[at][0] for at in kept])
    return Inventory(
        names[0], names[1], tuple("".join(values[row][at] for at in columns) for row in rows)
    )
