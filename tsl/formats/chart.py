"""Reading feature charts."""

from pathlib import Path

from tsl.errors import FilePath
from tsl.inventory import Inventory


def read_chart(path: FilePath) -> Inventory:
    head, *rows = [line.split() for line in Path(path).read_text().splitlines() if line.strip()]
    return Inventory(tuple(r[0] for r in rows), tuple(head), tuple("".join(r[1:]) for r in rows))
