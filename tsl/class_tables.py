"""Natural classes as a table."""

from tsl.classes import class_lattice, natural_classes
from tsl.inventory import Inventory
from tsl.notation import parse_tier
from tsl.table import Table


def class_table(inventory: Inventory, tier: str | None = None, *, lattice: bool = False) -> Table:
    """A row for each natural class, on a tier if one is given: its name, size and segments.

    With `lattice`, the column ``subclasses`` lists each class's largest proper subclasses.

    >>> chart = Inventory(("t", "a", "i"), ("syll", "high"), ("-0", "+-", "++"))
    >>> class_table(chart, "vowels")["segments"]
    ['a i #', '#', 'a i', 'i', 'a']
    """
    if tier is not None:
        visible = parse_tier(inventory, tier).segments
        rows = [at for at, segment in enumerate(inventory.segments) if segment in visible]
        inventory = Inventory(
            inventory.ordered(visible),
            inventory.features,
            tuple(inventory.values[at] for at in rows),
        )
    classes = natural_classes(inventory)
    columns: dict[str, list[str] | list[int]] = {
        "class": [found.name for found in classes],
        "size": [len(found.segments) for found in classes],
        "segments": [" ".join(inventory.ordered(found.segments)) for found in classes],
    }
    if lattice:
        graph = class_lattice(inventory)
        columns["subclasses"] = [" ".join(graph.successors(found.name)) for found in classes]
    return Table(columns)
