"""Learn phonotactic constraints and tiers from a word list: the public API."""

from maxent.export.acceptors import normalized_acceptor, unweighted_acceptor, weighted_acceptor
from maxent.export.archive import grammar_parts
from maxent.export.files import export
from maxent.formats.ucla.importing import import_grammar
from maxent.formats.ucla.simulation import read_projections, simulation_settings
from maxent.formats.ucla.tableau import read_tableau
from maxent.partition.sums import expected_counts, log_total, partition
from maxent.sample.pairs import minimal_pairs
from maxent.sample.words import sample
from maxent.score import explain, score

__all__ = [
    "expected_counts",
    "explain",
    "export",
    "grammar_parts",
    "import_grammar",
    "log_total",
    "minimal_pairs",
    "normalized_acceptor",
    "partition",
    "read_projections",
    "read_tableau",
    "sample",
    "score",
    "simulation_settings",
    "unweighted_acceptor",
    "weighted_acceptor",
]
