"""A run in words, for the screen."""

import textwrap

from maxent.evidence import Verdict
from maxent.grammar import Grammar
from maxent.result import Result
from tsl.notation import spelled_out

_WIDTH = 100
_MOST_REFUSALS = 12


def summary(result: Result) -> str:
    """What was read, what was chosen, the evidence for each tier, and the grammar."""
    corpus, grammar = result.corpus, result.grammar
    lines = [f"{len(corpus):,} distinct words, {len(corpus.inventory.segments)} segments."]
    lines += [_wrapped(note) for note in result.notes]
    lines += ["", grammar_summary(grammar)]
    kept = [found for found in result.evidence if found.tier is not None]
    refused = [f for f in result.evidence if f.tier is None and f.verdict != Verdict.NOT_TESTED]
    if kept or refused:
        lines += ["", "Evidence"]
        lines += [_wrapped(found.reason, "  - ") for found in kept + refused[:_MOST_REFUSALS]]
    if unshown := len(result.evidence) - len(kept) - len(refused[:_MOST_REFUSALS]):
        lines.append(f"  tiers.tsv has {unshown} more patterns that got no tier.")
    lines += ["", "Tiers" if grammar.projected else "No tier was projected."]
    for tier in grammar.projected:
        lines.append(
            _wrapped(f"{tier.name}: {' '.join(grammar.inventory.ordered(tier.segments))}", "  ")
        )
    if not grammar.finished:
        lines += ["", "The search was interrupted: this grammar is unfinished."]
    return "\n".join(lines)


def grammar_summary(grammar: Grammar) -> str:
    """Each tier's constraints, heaviest first, with the segments that they mean."""
    lines = []
    for tier in grammar.tiers:
        entries = [entry for entry in grammar.entries if entry.constraint.tier == tier]
        if not entries:
            continue
        width = max(len(entry.constraint.text) for entry in entries)
        lines += ["", f"Constraints on the tier {tier.name} (weight, times broken, segments)"]
        for constraint, weight, observed, _, error in sorted(entries, key=lambda e: -e.weight):
            spread = "" if error is None else f" ± {error:<5.2f}"
            broken = "" if observed is None else f"{observed:,.0f}"
            meaning = spelled_out(grammar.inventory, constraint)
            lines.append(
                f"  {constraint.text:{width}}  {weight:5.2f}{spread} {broken:>7}  {meaning}"
            )
    return "\n".join(lines[1:]) or "The grammar has no constraints."


def _wrapped(text: str, bullet: str = "") -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
