"""Moving whole machines between pynini and numpy, through OpenFst's binary vector format.

Adding or reading arcs one at a time from Python is some twenty times slower.
"""

import struct
from typing import Literal, NamedTuple

import numpy as np
import pynini

from tsl.arrays import Floats, Ints

ArcType = Literal["standard", "log", "log64"]

_MAGIC = 2125659606
_VERSION = 2
_EXPANDED_AND_MUTABLE = 3
_HEADER = struct.Struct("<iiQqqq")  # version, flags, properties, start, states, arcs


class Arcs(NamedTuple):
    """A machine as parallel arrays, with arcs in order of source. Weights are costs."""

    sources: Ints
    ilabels: Ints
    olabels: Ints
    weights: Floats
    targets: Ints
    finals: Floats  # (states,), infinite where a state is not final
    start: int = 0


def _layouts(arc_type: str) -> tuple[np.dtype[np.void], np.dtype[np.void]]:
    weight = "<f8" if arc_type == "log64" else "<f4"
    state = np.dtype([("final", weight), ("arcs", "<i8")])
    arc = np.dtype([("ilabel", "<i4"), ("olabel", "<i4"), ("weight", weight), ("target", "<i4")])
    return state, arc


def _state_words(degrees: Ints, arc_type: str) -> np.typing.NDArray[np.bool_]:
    """Which of the body's 32-bit words belong to state records, and not to arcs."""
    state, arc = _layouts(arc_type)
    spans = np.empty((len(degrees), 2), dtype=np.intp)
    spans[:, 0], spans[:, 1] = state.itemsize // 4, degrees * (arc.itemsize // 4)
    return np.repeat(np.tile([True, False], len(degrees)), spans.ravel())


def to_fst(arcs: Arcs, arc_type: ArcType = "standard") -> pynini.Fst:
    state_layout, arc_layout = _layouts(arc_type)
    states = np.empty(len(arcs.finals), state_layout)
    states["final"] = arcs.finals
    states["arcs"] = degrees = np.bincount(arcs.sources, minlength=len(states))
    records = np.empty(len(arcs.sources), arc_layout)
    records["ilabel"], records["olabel"] = arcs.ilabels, arcs.olabels
    records["weight"], records["target"] = arcs.weights, arcs.targets
    is_state = _state_words(degrees, arc_type)
    body = np.empty(len(is_state), "<i4")
    body[is_state], body[~is_state] = states.view("<i4"), records.view("<i4")
    names = b"".join(struct.pack("<i", len(n)) + n for n in (b"vector", arc_type.encode()))
    header = _HEADER.pack(_VERSION, 0, _EXPANDED_AND_MUTABLE, arcs.start, len(states), 0)
    return pynini.Fst.read_from_string(struct.pack("<i", _MAGIC) + names + header + body.tobytes())


def from_fst(fst: pynini.Fst) -> Arcs:
    if fst.input_symbols() is not None or fst.output_symbols() is not None:
        fst = fst.copy().set_input_symbols(None).set_output_symbols(None)
    arc_type = fst.arc_type()
    state_layout, arc_layout = _layouts(arc_type)
    offset = 12 + len("vector") + len(arc_type) + _HEADER.size
    body = np.frombuffer(fst.write_to_string(), "<i4", offset=offset)
    degrees = np.fromiter(map(fst.num_arcs, range(fst.num_states())), np.intp)
    is_state = _state_words(degrees, arc_type)
    records = body[~is_state].view(arc_layout)
    return Arcs(
        np.repeat(np.arange(len(degrees)), degrees),
        records["ilabel"],
        records["olabel"],
        records["weight"],
        records["target"],
        body[is_state].view(state_layout)["final"],
        fst.start(),
    )
