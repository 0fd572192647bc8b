"""Reading the words to learn from."""

import logging
import os

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tsl.arrays import Bools, Floats, Ints
from tsl.corpus import Corpus
from tsl.errors import FilePath, InputError, located
from tsl.formats import layout
from tsl.formats.chart import parse_chart
from tsl.formats.counts import find_counts, read_counts
from tsl.formats.encoder import Encoder, Segmentation
from tsl.formats.entries import Entries, WordSource, open_entries
from tsl.formats.folder import find_chart, find_word_list
from tsl.formats.layout import ColumnName
from tsl.formats.sheet import read_sheet
from tsl.formats.spelling import composed
from tsl.inventory import Inventory
from tsl.limits import MAX_CHART_BYTES
from tsl.words import Words

log = logging.getLogger(__name__)


def read_corpus(
    path: WordSource,
    features: FilePath | Inventory | None = None,
    *,
    word_column: ColumnName | None = None,
    count_column: ColumnName | None = None,
    lemma_column: ColumnName | None = None,
    segmentation: Segmentation = "auto",
) -> Corpus:
    """Read a corpus folder, or a word list and its chart. Repeats add up into counts.

    In place of a path, give words as strings or as sequences of segments, a mapping from words
    to counts, or a pandas DataFrame or Series. A column is a header or a number from 1.

    >>> chart = Inventory(("t", "a"), ("syll",), ("-", "+"))
    >>> corpus = read_corpus(["t a", "a t", "t a"], chart)
    >>> corpus.words.texts(), corpus.counts.tolist()
    (['t a', 'a t'], [2.0, 1.0])
    """
    source, inventory, sources = open_corpus(path, features)
    encoder = Encoder(inventory, segmentation)
    entries = open_entries(
        source, encoder.knows, inventory.segments, word_column, (count_column, lemma_column)
    )
    if entries.checksum:
        sources = {str(entries.path): entries.checksum} | sources
    if entries.presplit:
        encoder.segmentation = "spaces"
    with located(entries.path):
        counts, lemmas = _read_rows(entries, encoder, count_column, lemma_column)
        encoder.refuse_missing()
        words = encoder.words()
        totals = np.bincount(_first_copies(words), counts, len(words)).astype(float)
        if unseen := np.count_nonzero(counts == 0):
            log.warning("%s: left out %d rows whose frequency is 0", entries.path, unseen)
        kept = totals > 0
        words = words if kept.all() else _kept_words(words, kept)
        return Corpus(words, totals[kept], None if lemmas is None else lemmas[kept], sources)


def open_corpus(
    path: WordSource, features: FilePath | Inventory | None
) -> tuple[WordSource, Inventory, dict[str, str]]:
    """A corpus's word list, its chart, and the chart's checksum by its path."""
    if isinstance(path, str | os.PathLike):
        path, features = find_word_list(path), features or find_chart(path)
    if features is None:
        raise InputError("words need a feature chart; pass features=, a path or an Inventory")
    if isinstance(features, Inventory):
        return path, features, {}
    text, checksum = read_sheet(features, MAX_CHART_BYTES)
    return path, parse_chart(text, features), {str(features): checksum}


def find_lemmas(entries: Entries, asked: ColumnName | None) -> int | None:
    if asked is not None:
        return layout.find_column(entries.names, asked)
    return next(iter(layout.headed(entries.names, layout.LEMMA_HEADERS)), None)


def _read_rows(
    entries: Entries, encoder: Encoder, count: ColumnName | None, lemma: ColumnName | None
) -> tuple[Floats, Ints | None]:
    """Pass every word to the encoder, and return each row's count and the number of its lemma."""
    count_at, lemma_at = find_counts(entries, count), find_lemmas(entries, lemma)
    counts, lemmas = [], []
    numbers: dict[str | tuple[str], int] = {}
    unused: dict[int, tuple[int, str]] = {}
    for block in entries.blocks:
        texts = entries.words(block)
        encoder.add(texts, block.lines)
        counts.append(read_counts(entries, block, count_at))
        if lemma_at is not None:
            # A word with no lemma is its own.
            pairs = zip(block.column(lemma_at), texts, strict=True)
            keys = (composed(name) or (text,) for name, text in pairs)
            lemmas.append(np.array([numbers.setdefault(key, len(numbers)) for key in keys]))
        for at, cells in enumerate(block.columns):
            if at not in (entries.word_column, count_at, lemma_at, *unused) and any(cells):
                unused[at] = next(p for p in zip(block.lines, cells, strict=True) if p[1])
    _report_unused(entries, unused, count_at is not None)
    return np.concatenate(counts), np.concatenate(lemmas) if lemmas else None


def _report_unused(entries: Entries, unused: dict[int, tuple[int, str]], counted: bool) -> None:
    """Name the columns that might have been meant as words or frequencies."""
    for at, (line, cell) in unused.items():
        cells = entries.sample.column(at)
        name = entries.names[at] if at < len(entries.names) else f"column{at + 1}"
        if name.casefold() == "language_id" and len(set(cells)) > 1:
            cure = "it names several languages, and `tierlearn prepare --where` picks one"
        elif layout.is_numeric(cells) and not counted and name.casefold() != "id":
            cure = f"if it is the frequency, add --count-column {at + 1}"
        elif at > entries.word_column and (not entries.has_header or name == f"column{at + 1}"):
            cure = f"the words are taken from column {entries.word_column + 1}"
        else:
            continue
        log.warning("%s, line %d: %s (%r) is not used; %s", entries.path, line, name, cell, cure)


def _first_copies(words: Words) -> Ints:
    """For each word, the index of its first copy."""
    firsts = np.empty(len(words), dtype=np.intp)
    for length in np.flatnonzero(np.bincount(words.lengths)).tolist():
        places = np.flatnonzero(words.lengths == length)
        rows = sliding_window_view(words.codes, length)[words.starts[places]]  # (words, length)
        keys = rows.view(f"S{length}").ravel()
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        firsts[places] = places[first[group]]
    return firsts


def _kept_words(words: Words, kept: Bools) -> Words:
    """`Words.take` for a mask, in a byte a segment where that needs sixteen."""
    return Words(words.inventory, words.codes[np.repeat(kept, words.lengths)], words.lengths[kept])
