from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from maxent.cli.options import PATH, force, out_folder
from maxent.cli.reading import corpus_argument
from maxent.cli.settings import given, learning_options

if TYPE_CHECKING:
    from tsl.corpus import Corpus

INTERRUPTED = 130


@click.command()
@corpus_argument
@out_folder
@force
@click.option("--test", type=PATH, metavar="FILE", help="Test words to score and show.")
@click.option("--start", type=PATH, metavar="CONSTRAINTS", help="A grammar to start from.")
@learning_options
def command(
    corpus: Corpus, out: Path, force: bool, test: Path | None, start: Path | None, **options: Any
) -> None:
    """Learn tiers, constraints and weights from a word list.

    CORPUS is a folder with LearningData.txt and Features.txt, a word list with --features, or
    the name of an example language.

    \b
    Examples:
      tierlearn learn harmony --out out/harmony
      tierlearn learn words.txt --features chart.txt --method rtl --gain 150 --out out/rtl
    """
    from maxent.cli.progress import search_progress
    from maxent.formats.run import RUN_FILES, save_result
    from maxent.learn import Interrupted, learn
    from maxent.settings import Settings
    from maxent.summary import summary
    from tsl.files import check_writable
    from tsl.formats.testfile import read_word_table

    settings = Settings(**given(options))
    check_writable((out / name for name in RUN_FILES), overwrite=force)
    words = None if test is None else read_word_table(test, corpus.inventory)
    try:
        with search_progress(settings.max_constraints) as progress:
            result = learn(corpus, settings, start=start or (), progress=progress)
    except Interrupted as interruption:
        # An unfinished grammar never takes the place of an earlier one, even with --force.
        folder = out / "unfinished" if (out / RUN_FILES[0]).exists() else out
        save_result(interruption.result, folder, overwrite=True)
        click.echo(f"Interrupted. The unfinished grammar is in {folder}.", err=True)
        raise SystemExit(INTERRUPTED) from None
    save_result(result, out, test=words, overwrite=force)
    click.echo(f"{summary(result)}\n\nThe grammar, the evidence and report.html are in {out}.")
