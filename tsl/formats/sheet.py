"""Tables in text files and workbooks, as rows or columns of text."""

import csv
import hashlib
import io
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, repeat, zip_longest
from typing import NamedTuple

from tsl.errors import FilePath, InputError, LimitError
from tsl.extras import require
from tsl.formats.text import decode, read_bytes
from tsl.limits import MAX_COLUMNS, MAX_FILE_BYTES

_BLOCK_SIZE = 1 << 20  # characters; a long list is never held as cells all at once
_ZIP = b"PK\x03\x04"


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Block:
    """Consecutive rows, by column, with the line that each starts on. No row is empty."""

    columns: list[list[str]]
    lines: Sequence[int]

    @classmethod
    def from_rows(cls, rows: Sequence[Row]) -> "Block":
        rows = [row for row in rows if any(row.cells)]
        for line, cells in rows:
            if len(cells) > MAX_COLUMNS:
                cause = f"the limit is {MAX_COLUMNS:,} columns; put each word on a line of its own"
                raise LimitError(cause, line=line)
        columns = zip_longest(*(row.cells for row in rows), fillvalue="")
        return cls(list(map(list, columns)), [row.line for row in rows])

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice) -> "Block":
        return Block([column[rows] for column in self.columns], self.lines[rows])

    def column(self, index: int) -> list[str]:
        return self.columns[index] if index < len(self.columns) else [""] * len(self)

    def row(self, index: int) -> list[str]:
        return [column[index] for column in self.columns]


def read_sheet(path: FilePath, limit: int = MAX_FILE_BYTES) -> tuple[str, str]:
    """The text of a table, tab-separated if it is a workbook, and the file's SHA-256."""
    data = read_bytes(path, limit)
    text = _workbook_text(data, path) if data.startswith(_ZIP) else decode(data, path)
    return text, hashlib.sha256(data).hexdigest()


def _workbook_text(data: bytes, path: FilePath) -> str:
    openpyxl = require("openpyxl", extra="excel")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: list(sheet.values) for sheet in book.worksheets}
    except Exception as error:  # a damaged workbook can raise almost anything
        raise InputError(f"can't read this as an .xlsx workbook ({error})", path) from None
    filled = {title: rows for title, rows in sheets.items() if any(map(any, rows))}
    if len(filled) > 1:
        cause = f"the workbook has several sheets ({', '.join(filled)}); save the one to read alone"
        raise InputError(cause, path)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(next(iter(filled.values()), []))
    return text.getvalue()


def split_rows(text: str, separator: str | None, quotes: bool = True) -> list[Row]:
    """Every row, with its cells stripped. With no separator, cells end at runs of spaces."""
    if separator is not None and quotes and '"' in text:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows, line = [], 1
        try:
            for cells in reader:
                if reader.line_num > line and any("\n" in c and "\t" in c for c in cells):
                    raise csv.Error("it takes in the next rows")
                rows.append(Row(line, [cell.strip() for cell in cells]))
                line = reader.line_num + 1
            return rows
        except csv.Error as error:
            # Between tabs, a lone quotation mark is text: X-SAMPA's stress, or part of a gloss.
            if separator != "\t":
                cause = (
                    f'a quotation mark is out of place ({error}); write """" for the sign itself'
                )
                raise InputError(cause, line=line) from None
    return [
        Row(line, [cell.strip() for cell in row.split(separator)])
        for line, row in enumerate(text.split("\n"), 1)
    ]


def split_blocks(text: str, segments: Collection[str] = ()) -> Iterator[Block]:
    """The rows of a word list. Punctuation that `segments` use is not taken for a separator."""
    letters = "".join(segments)
    separator = _separator(text, letters)
    if '"' in text and ('"' not in letters or '""' in text):
        yield Block.from_rows(split_rows(text, separator or "\t"))
        return
    start, line = 0, 1
    while start < len(text):
        end = text.find("\n", start + _BLOCK_SIZE) + 1 or len(text)
        rows = text[start:end].removesuffix("\n").split("\n")
        yield _plain_block(rows, separator, range(line, line + len(rows)))
        start, line = end, line + len(rows)


def _plain_block(rows: list[str], separator: str | None, lines: Sequence[int]) -> Block:
    if separator is None:
        rows = list(map(str.strip, rows))
        if not all(rows):
            rows, lines = list(filter(None, rows)), list(compress(lines, rows))
        return Block([rows], lines)
    width, *others = {count + 1 for count in set(map(str.count, rows, repeat(separator)))}
    if not others and width <= MAX_COLUMNS:
        cells = list(map(str.strip, separator.join(rows).split(separator)))
        columns = [cells[at::width] for at in range(width)]
        if any(map(all, columns)):
            return Block(columns, lines)
    cut = ([cell.strip() for cell in row.split(separator)] for row in rows)
    return Block.from_rows(list(map(Row, lines, cut)))


def _separator(text: str, letters: str) -> str | None:
    # A tab at the start or the end of a line is only a stray space.
    if "\t" in text and re.search(r"\S[^\S\n]*\t[^\S\n]*\S", text):
        return "\t"
    head = text[:_BLOCK_SIZE].split("\n", 200)[:200]
    marks = [mark for mark in ";," if mark in text and mark not in letters]
    # Semicolons win a tie, since they come with decimal commas.
    return max(marks, key=lambda mark: sum(mark in row for row in head), default=None)
