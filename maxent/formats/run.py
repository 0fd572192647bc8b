"""A run's folder: what `learn` writes, and `report` reads back."""

import json
from dataclasses import asdict
from pathlib import Path

from maxent.formats.grammar_json import grammar_text
from maxent.report.page import report_html
from maxent.result import Result
from tsl.errors import FilePath
from tsl.files import check_writable, write_files
from tsl.formats.testfile import WordTable
from tsl.table import Table

RUN_FILES = (
    "grammar.json",
    "grammar.tsv",
    "baseline.json",
    "tiers.tsv",
    "evidence.json",
    "report.html",
    "scores.tsv",
)


def save_result(
    result: Result, folder: FilePath, *, test: WordTable | None = None, overwrite: bool = False
) -> None:
    """Write a run's files. Without test words, an overwritten run's scores.tsv is removed."""
    folder, grammar = Path(folder), result.grammar
    check_writable((folder / name for name in RUN_FILES), overwrite=overwrite)
    evidence = {"notes": result.notes, "evidence": list(map(asdict, result.evidence))}
    texts = {
        "grammar.json": grammar_text(grammar),
        "grammar.tsv": grammar.table().to_tsv(),
        "baseline.json": grammar_text(result.baseline),
        "tiers.tsv": result.evidence_table().to_tsv(),
        "evidence.json": json.dumps(evidence, default=sorted, ensure_ascii=False),
        "report.html": report_html(result, test),
    }
    if test is not None:
        harmony, _, logprob = grammar.log_probabilities(test.words)
        scores = {"word": test.texts, "harmony": harmony, "logprob": logprob}
        texts["scores.tsv"] = Table({**scores, **test.columns}).to_tsv()
    write_files({folder / name: text for name, text in texts.items()}, overwrite=overwrite)
    if test is None:
        (folder / "scores.tsv").unlink(missing_ok=True)
