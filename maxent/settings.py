"""What a user can ask of a learner."""

import math
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from maxent.lengths import Normalization
from tsl.corpus import Frequency
from tsl.errors import InputError
from tsl.limits import MAX_CONSTRAINT_LENGTH, MAX_WORD_LENGTH

Method = Literal["search", "rtl", "ipl", "baseline"]
Criterion = Literal["gain", "oe"]

PAPERS_L2 = 1e-5
# The settings that matter when the constraints are given.
FITTING = (
    "prune", "normalize", "min_length", "max_length", "l2", "frequency", "standard_errors",
    "state_budget",
)  # fmt: skip


@dataclass(frozen=True)
class Projection:
    """A tier to search, the lengths of its constraints, and the features that they may use."""

    tier: str
    least: int = 2
    greatest: int = 3
    features: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.least <= self.greatest <= MAX_CONSTRAINT_LENGTH:
            raise InputError(
                f"constraints on {self.tier} can't have {self.least} to {self.greatest} classes; "
                f"give a range within 1 to {MAX_CONSTRAINT_LENGTH}"
            )


@dataclass(frozen=True)
class Settings:
    """Each field is the command's option of that name; docs/learners.md explains them.

    Where `gain`, `l2` or `state_budget` is None, the learner chooses.
    """

    method: Method = "search"
    gain: float | None = None
    gamma: float = 0.0
    inviolable: bool = False
    max_constraints: int | None = None
    criterion: Criterion = "gain"
    accuracy: tuple[float, ...] = (0.001, 0.01, 0.1, 0.2, 0.3)
    complements: bool = False
    identity: bool = False
    max_n: int = 3
    tiers: tuple[str | Projection, ...] = ()
    project_boundaries: bool = False
    vowels: str | None = None
    prune: bool = False
    normalize: Normalization = "per-length"
    min_length: int | None = None
    max_length: int | None = None
    l2: float | None = None
    frequency: Frequency = "tokens"
    standard_errors: bool = False
    state_budget: int | None = None

    def __post_init__(self) -> None:
        for name, kind in _CHOICES.items():
            if getattr(self, name) not in get_args(kind):
                raise InputError(f"{name} must be one of {', '.join(get_args(kind))}")
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not (math.isfinite(value) and least <= value <= most):
                span = f"at least {least:g}" if most == math.inf else f"from {least} to {most}"
                raise InputError(f"--{name.replace('_', '-')} must be {span}, not {value}")
        if not self.accuracy or not all(0 < level < 1 for level in self.accuracy):
            raise InputError("--accuracy takes levels between 0 and 1")
        if (self.min_length or 1) > (self.max_length or MAX_WORD_LENGTH):
            raise InputError("--min-length is greater than --max-length")
        tiers = (self.tiers,) if isinstance(self.tiers, str) else tuple(self.tiers)
        object.__setattr__(self, "tiers", tiers)

    def as_json(self) -> dict[str, Any]:
        """The settings as plain lists, dictionaries and numbers."""
        plain: dict[str, Any] = _listed(asdict(self))
        return plain


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


_CHOICES: dict[str, object] = {
    "method": Method,
    "criterion": Criterion,
    "normalize": Normalization,
    "frequency": Frequency,
}
_RANGES = {
    "gain": (0.01, math.inf),
    "gamma": (0, math.inf),
    "max_constraints": (0, math.inf),
    "max_n": (1, MAX_CONSTRAINT_LENGTH),
    "min_length": (1, MAX_WORD_LENGTH),
    "max_length": (1, MAX_WORD_LENGTH),
    "l2": (0, math.inf),
    "state_budget": (1, math.inf),
}
