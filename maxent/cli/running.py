"""What the commands that make many runs share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    callback=lambda context, option, value: value or -1,
    metavar="N",
    help="How many runs at once. The default is one for each core.",
)


@contextmanager
def job_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar of finished runs, shown only in a terminal."""
    from tqdm import tqdm

    with tqdm(unit="run", delay=0.5, leave=False, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
