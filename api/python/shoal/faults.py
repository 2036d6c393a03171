"""What is wrong with an input, as data."""

from collections.abc import Iterable
from typing import NamedTuple

from ._core import InputError


class Fault(NamedTuple):
    """One line of an `InputError`. Parts that do not apply are empty or 0."""

    kind: str
    """The keyword that would mend it: "columns", "rate", "scale", "video" or "dive_threshold"; or else "invalid"."""
    file: str
    line: int
    key: str
    message: str


InputError.faults = ()


def input_error(text: str, faults: Iterable[Fault]) -> InputError:
    error = InputError(text)
    error.faults = tuple(faults)
    return error
