"""Learn phonotactic constraints and tiers from a word list.

The public names are listed in __init__.pyi. Each is imported when it is first used, so a script
that only scores words does not wait for the learners.
"""

import re as _re
from importlib import import_module as _import_module
from pathlib import Path as _Path

_STUB = _Path(__file__).with_suffix(".pyi").read_text("utf-8")
_HOMES = {name: home for home, name in _re.findall(r"^from (\S+) import \W*(\w+)", _STUB, _re.M)}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
