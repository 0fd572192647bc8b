"""Reading word lists."""

from collections import Counter
from pathlib import Path

import numpy as np

from tsl.corpus import Corpus
from tsl.errors import FilePath
from tsl.formats.chart import read_chart
from tsl.words import Words


def read_corpus(path: FilePath, features: FilePath | None = None) -> Corpus:
    path = Path(path)
    inventory = read_chart(features or path / "Features.txt")
    text = (path / "LearningData.txt" if path.is_dir() else path).read_text()
    counts = Counter(tuple(line.split("\t")[0].split()) for line in text.splitlines() if line)
    return Corpus(Words.encode(inventory, list(counts)), np.array(list(counts.values()), float))
