"""Results as tables."""

from __future__ import annotations

import csv
import html
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from tsl.extras import require

if TYPE_CHECKING:
    import pandas as pd

Column = Sequence[Any] | np.typing.NDArray[Any]

_ROWS_IN_NOTEBOOK = 200


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Named columns of one length. None and NaN are empty cells.

    >>> print(Table({"word": ["t a", "a t"], "harmony": [0.0, -14.25]}))
    word  harmony
    t a   0
    a t   -14.25
    """

    columns: Mapping[str, Column]

    @classmethod
    def from_rows(cls, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
        return cls({name: [row[at] for row in rows] for at, name in enumerate(names)})

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def rows(self) -> Iterator[dict[str, Any]]:
        for cells in zip(*self.columns.values(), strict=True):
            yield dict(zip(self.columns, cells, strict=True))

    def text_rows(self, digits: int = 12) -> Iterator[Sequence[str]]:
        """The header, then each row, as text with that many significant digits."""
        yield list(self.columns)
        yield from zip(*(_texts(column, digits) for column in self.columns.values()), strict=True)

    def to_tsv(self) -> str:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter="\t", lineterminator="\n").writerows(self.text_rows())
        return buffer.getvalue()

    def to_pandas(self) -> pd.DataFrame:
        frame: pd.DataFrame = require("pandas", extra="pandas").DataFrame(dict(self.columns))
        return frame

    def __repr__(self) -> str:
        rows = list(self.text_rows(digits=5))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        head = Table({name: cells[:_ROWS_IN_NOTEBOOK] for name, cells in self.columns.items()})
        rows = []
        for number, row in enumerate(head.text_rows(digits=5)):
            tag = "td" if number else "th"
            rows.append("<tr>" + "".join(f"<{tag}>{html.escape(c)}</{tag}>" for c in row) + "</tr>")
        rest = f"<p>{len(self) - len(head):,} more rows</p>" if len(head) < len(self) else ""
        return f"<table>{''.join(rows)}</table>{rest}"


def _texts(column: Column, digits: int) -> list[str]:
    if isinstance(column, np.ndarray) and column.dtype.kind in "fiu":
        # Long columns repeat their values, and formatting is most of the cost of writing them.
        values, places = np.unique(column, return_inverse=True)
        texts: list[str] = np.array(_texts(values.tolist(), digits), dtype=object)[places].tolist()
        return texts
    return [cell if isinstance(cell, str) else _number(cell, digits) for cell in column]


def _number(value: object, digits: int) -> str:
    if isinstance(value, float | np.floating):
        if 10**digits <= abs(float(value)) < 1e15:
            return f"{value:.0f}"
        return "" if math.isnan(value) else f"{value + 0.0:.{digits}g}"
    return "" if value is None else str(value)
