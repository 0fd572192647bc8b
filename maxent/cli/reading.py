"""The arguments and options that say what to read, and how."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from maxent.cli.options import PATH

if TYPE_CHECKING:
    from tsl.corpus import Corpus

Command = Callable[..., None]


def load_corpus(path: Path, features: Path | None) -> Corpus:
    from maxent.bundled import find
    from tsl.formats.wordlist import read_corpus

    return read_corpus(find(path, "data"), features)


def corpus_argument(command: Command) -> Command:
    """Add CORPUS and the options for reading it. The command is passed the `Corpus` itself."""

    @click.argument("corpus", type=PATH)
    @click.option("--features", type=PATH, metavar="CHART", help="The feature chart.")
    @functools.wraps(command)
    def reading(corpus: Path, features: Path | None, **others: Any) -> None:
        command(corpus=load_corpus(corpus, features), **others)

    return reading
