"""Learn phonotactic constraints and tiers from a word list: the public API."""

from maxent import __version__
from maxent.evaluate.evaluation import Evaluation, evaluate
from maxent.evidence import Evidence, Verdict
from maxent.export.acceptors import normalized_acceptor, unweighted_acceptor, weighted_acceptor
from maxent.export.archive import grammar_parts
from maxent.export.files import export
from maxent.formats.grammar_json import load_grammar, save_grammar
from maxent.formats.run import save_result
from maxent.formats.ucla.importing import import_grammar
from maxent.formats.ucla.simulation import read_projections, simulation_settings
from maxent.formats.ucla.tableau import read_tableau
from maxent.grammar import Grammar
from maxent.learn import Interrupted, fit, learn
from maxent.partition.sums import expected_counts, log_total, partition
from maxent.report.files import report
from maxent.report.latex import latex_table
from maxent.report.page import report_html
from maxent.result import Result
from maxent.sample.pairs import minimal_pairs
from maxent.sample.words import sample
from maxent.score import explain, score
from maxent.settings import Projection, Settings
from maxent.summary import summary
from tsl.class_tables import class_table
from tsl.classes import class_lattice, natural_classes
from tsl.constraints import Constraint
from tsl.corpus import Corpus
from tsl.errors import InputError, LimitError
from tsl.formats.chart import chart_table, read_chart
from tsl.formats.testfile import read_word_table
from tsl.formats.wordlist import read_corpus
from tsl.fst.compile import constraint_fst, tier_fst
from tsl.fst.symbols import word_fst
from tsl.inventory import Inventory
from tsl.notation import parse_constraint, parse_tier
from tsl.oe import oe
from tsl.prepare.check import check_corpus
from tsl.prepare.choices import Choices
from tsl.prepare.draft import draft_chart
from tsl.prepare.wordlist import prepare
from tsl.published.download import download_corpus, published_corpora
from tsl.table import Table
from tsl.tiers import Tier

__all__ = [
    "Choices",
    "Constraint",
    "Corpus",
    "Evaluation",
    "Evidence",
    "Grammar",
    "InputError",
    "Interrupted",
    "Inventory",
    "LimitError",
    "Projection",
    "Result",
    "Settings",
    "Table",
    "Tier",
    "Verdict",
    "__version__",
    "chart_table",
    "check_corpus",
    "class_lattice",
    "class_table",
    "constraint_fst",
    "download_corpus",
    "draft_chart",
    "evaluate",
    "expected_counts",
    "explain",
    "export",
    "fit",
    "grammar_parts",
    "import_grammar",
    "latex_table",
    "learn",
    "load_grammar",
    "log_total",
    "minimal_pairs",
    "natural_classes",
    "normalized_acceptor",
    "oe",
    "parse_constraint",
    "parse_tier",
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
    "save_grammar",
    "save_result",
    "score",
    "simulation_settings",
    "summary",
    "tier_fst",
    "unweighted_acceptor",
    "weighted_acceptor",
    "word_fst",
]
