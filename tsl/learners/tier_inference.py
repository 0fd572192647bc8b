"""Learners that find one tier, by dropping each segment that no k-gram depends on."""

import numpy as np

from tsl.learners.local import LocalGrammar, learn_sl, learn_tsl, well_formed
from tsl.words import Words


def learn_2tslia(words: Words) -> LocalGrammar:
    """The Tier-based Strictly 2-Local Inference Algorithm (Jardine & Heinz 2016).

    Segments are tried in chart order. One leaves the tier if it is free (seen on both sides of
    everything still on it) and is no exclusive blocker (leaving makes no new pair adjacent). The
    paper's paths across segments that have left are the bigrams on the tier that remains.
    """
    grammar = learn_sl(words)
    for segment in words.inventory.segments:
        at = words.inventory.ordered(grammar.tier).index(segment)
        if grammar.allowed[at].all() and grammar.allowed[:, at].all():
            without = learn_tsl(words, grammar.tier - {segment})
            adjacent = np.delete(np.delete(grammar.allowed, at, axis=0), at, axis=1)
            if not (without.allowed & ~adjacent).any():
                grammar = without
    return grammar


def learn_ktslia(words: Words, k: int = 2) -> LocalGrammar:
    """The Tier-based Strictly k-Local Inference Algorithm (Jardine & McMullin 2017).

    A segment is off the tier if putting it anywhere into an attested (k - 1)-gram, and taking it
    out of an attested (k + 1)-gram, always gives an attested k-gram.
    """
    longer, attested = learn_sl(words, k + 1).allowed, learn_sl(words, k).allowed
    shorter = attested.any(axis=0) | attested.any(axis=-1)
    missing = well_formed(attested.shape) & ~attested
    edges = (-1,) * (k - 1)
    matters = np.zeros(len(attested), dtype=bool)
    for axis in range(k):
        hosts = np.array(shorter)
        if 0 < axis < k - 1:
            # Between two edges, a segment is being put into the empty word.
            hosts[edges] = attested[(*edges, -1)]
        matters |= (np.moveaxis(missing, axis, 0) & hosts).reshape(len(matters), -1).any(axis=1)
    for axis in range(1, k):
        matters |= (np.moveaxis(longer, axis, 0) & missing).reshape(len(matters), -1).any(axis=1)
    matters[-1] = False
    return learn_tsl(words, words.inventory.members(matters), k)
