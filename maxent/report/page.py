"""report.html"""

from maxent.result import Result
from tsl.formats.testfile import WordTable


def report_html(result: Result, test: WordTable | None = None) -> str:
    """The evidence and the grammar as one page."""
    return f'<!doctype html><meta charset="utf-8"><title>tierlearn</title>{result._repr_html_()}'
