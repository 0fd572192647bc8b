"""Learn phonotactic constraints and tiers from a word list: the public API."""

from maxent.evaluate.evaluation import Evaluation, evaluate
from maxent.export.acceptors import normalized_acceptor, unweighted_acceptor, weighted_acceptor
from maxent.export.archive import grammar_parts
from maxent.export.files import export
from maxent.formats.run import save_result
from maxent.formats.ucla.importing import import_grammar
from maxent.formats.ucla.simulation import read_projections, simulation_settings
from maxent.formats.ucla.tableau import read_tableau
from maxent.partition.sums import expected_counts, log_total, partition
from maxent.report.files import report
from maxent.report.latex import latex_table
from maxent.report.page import report_html
from maxent.sample.pairs import minimal_pairs
from maxent.sample.words import sample
from maxent.score import explain, score
from tsl.class_tables import class_table
from tsl.formats.chart import chart_table, read_chart
from tsl.formats.testfile import read_word_table
from tsl.formats.wordlist import read_corpus
from tsl.oe import oe
from tsl.prepare.check import check_corpus
from tsl.prepare.choices import Choices
from tsl.prepare.draft import draft_chart
from tsl.prepare.wordlist import prepare
from tsl.published.download import download_corpus, published_corpora

__all__ = [
    "Choices",
    "Evaluation",
    "chart_table",
    "check_corpus",
    "class_table",
    "download_corpus",
    "draft_chart",
    "evaluate",
    "expected_counts",
    "explain",
    "export",
    "grammar_parts",
    "import_grammar",
    "latex_table",
    "log_total",
    "minimal_pairs",
    "normalized_acceptor",
    "oe",
    "partition",
    "prepare",
    "published_corpora",
    "read_chart",
    "read_corpus",
    "read_projections",
    "read_tableau",
    "read_word_table",
    "report",
    "report_html",
    "sample",
    "save_result",
    "score",
    "simulation_settings",
    "unweighted_acceptor",
    "weighted_acceptor",
]
