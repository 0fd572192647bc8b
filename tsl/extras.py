"""Optional dependencies."""

from importlib import import_module
from types import ModuleType

from tsl.errors import InputError


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise InputError(
            f"this needs {module.partition('.')[0]}, which comes with the extra '{extra}'; in the "
            f"tierlearn checkout run: pip install '.[{extra}]' (or: uv sync --extra {extra})"
        ) from None
