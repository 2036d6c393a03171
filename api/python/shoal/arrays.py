"""Hands tracks that are in memory to the command line, as a file."""

import contextlib
import csv
import os
import pathlib
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from ._core import InputError
from .values import Path


def _cells(column: Any) -> list[object]:
    values = np.asanyarray(column)
    if values.ndim != 1:
        raise InputError("each column must hold one value for each row")
    if values.dtype.kind == "m":
        values = values / np.timedelta64(1, "s")
    cells: list[object] = (values.astype(str) if values.dtype.kind == "M" else values).tolist()
    return cells


def heading_of(label: object) -> object:
    """A header of numbers, as pandas gives by default, would be read as a row."""
    return f"column {label}" if isinstance(label, int | np.integer) else label


def _write_table(table: Any, path: pathlib.Path) -> None:
    if hasattr(table, "to_frame"):  # a Series can only be a log
        table = table.to_frame(table.name or "depth")
    if hasattr(table, "to_csv"):
        if table.columns.nlevels > 1:  # as DeepLabCut has them
            table.to_csv(path)
            return
        if table.index.dtype.kind in "mM" and table.index.name is None:
            table = table.rename_axis("time")
        table = table.reset_index([name for name in table.index.names if name is not None and name not in table])
    names = list(table.dtype.names if isinstance(table, np.ndarray) else table.keys())
    columns = [_cells(table[name]) for name in names]
    if len({len(column) for column in columns}) > 1:
        raise InputError("the columns differ in length")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(heading_of(name) for name in names)
        writer.writerows(zip(*columns))


@contextlib.contextmanager
def as_file(tracks: Any) -> Iterator[Path]:
    """The path itself, or that of a temporary file with an array, a DataFrame or a dict of columns."""
    if isinstance(tracks, str | os.PathLike):
        yield tracks
        return
    with tempfile.TemporaryDirectory(prefix="shoal-") as folder:
        if hasattr(tracks, "keys") or (isinstance(tracks, np.ndarray) and tracks.dtype.names):
            _write_table(tracks, path := pathlib.Path(folder, "table.csv"))
        else:
            try:
                numbers = np.asanyarray(tracks, dtype=np.float64)
            except (TypeError, ValueError) as error:
                raise InputError("give a path, an array of numbers, a DataFrame or a dict of columns") from error
            numbers = np.where(getattr(numbers, "mask", 0), np.nan, numbers)
            if numbers.ndim == 1:
                _write_table({"depth": numbers}, path := pathlib.Path(folder, "table.csv"))
            else:
                np.save(path := pathlib.Path(folder, "array.npy"), numbers)
        yield path
