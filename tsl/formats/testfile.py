"""Reading words to score, with whatever other columns they come with."""

from dataclasses import dataclass
from pathlib import Path

from tsl.errors import FilePath
from tsl.inventory import Inventory
from tsl.words import Words


@dataclass(frozen=True, eq=False)
class WordTable:
    """A row for each input word, in order."""

    texts: list[str]  # each word as it was written
    words: Words  # a word with an uncharted segment, where those are allowed, has length 0
    columns: dict[str, list[str]]  # the other columns, by header or else as column2, column3…


def read_word_table(
    path: FilePath, inventory: Inventory, *, allow_uncharted: bool = False
) -> WordTable:
    rows = [line.split("\t") for line in Path(path).read_text().splitlines() if line.strip()]
    columns = {f"column{i + 1}": [row[i] for row in rows] for i in range(1, len(rows[0]))}
    words = Words.encode(inventory, [row[0].split() for row in rows])
    return WordTable([row[0].strip() for row in rows], words, columns)
