"""Showing tables."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tsl.table import Table

_LONGEST_ALIGNED = 5_000


def show(table: Table) -> None:
    """Print a table: aligned in a terminal, tab-separated when piped."""
    if sys.stdout.isatty() and len(table) <= _LONGEST_ALIGNED:
        click.echo(table)
    else:
        click.echo(table.to_tsv().encode(), nl=False)
