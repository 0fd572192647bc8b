"""The errors that the library raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

FilePath = str | PathLike[str]


class InputError(ValueError):
    """Input that can't be used. The message names the file, the line and the cure."""

    def __init__(self, cause: str, path: FilePath | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.path, self.line = cause, path, line

    def __str__(self) -> str:
        place = [str(self.path)] if self.path is not None else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class LimitError(InputError):
    """Input past a stated limit."""


@contextmanager
def located(path: FilePath, line: int | None = None) -> Iterator[None]:
    """Give a file and a line to any `InputError` raised inside that has none."""
    try:
        yield
    except InputError as error:
        if error.path is None:
            error.path = path
            error.line = error.line or line
        raise
