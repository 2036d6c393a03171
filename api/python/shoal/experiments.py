"""Sweeps, measures and fits. Each runs the package's own `shoal-cli`, so it has that command's options and files."""

import collections
import contextlib
import csv
import json
import os
import pathlib
import shutil
import signal
import subprocess
import sys
import tempfile
import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError
from .arrays import as_file, heading_of
from .faults import Fault, input_error
from .policy import Policy
from .values import Path, Settings, Table, pairs_of, text_of

PROGRAM = str(pathlib.Path(__file__).absolute().with_name("shoal-cli"))

# These may look like numbers.
_TEXT_COLUMNS = {"state_hash", "status", "note", "species", "name"}
_FAILED, _BAD_INPUT = 1, 2


def _column(name: str, cells: list[str]) -> NDArray[Any]:
    if name not in _TEXT_COLUMNS:
        with contextlib.suppress(ValueError, OverflowError):
            return np.array([int(cell) for cell in cells], dtype=np.int64)
        with contextlib.suppress(ValueError):
            return np.array([float(cell or "nan") for cell in cells])
    # The apostrophe keeps a spreadsheet from taking text for a formula.
    return np.array([cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell for cell in cells], dtype=object)


def _read_table(path: pathlib.Path) -> Table:
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    return {name: _column(name, [row[index] for row in rows]) for index, name in enumerate(header)}


def _remove_temporary(folder: str, owner: int) -> None:
    # A forked process has a copy of the object, but the folder is still its parent's.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _results_with(files: Mapping[str, bytes]) -> "Results":
    results = Results(None)
    for name, contents in files.items():
        (results.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (results.folder / name).write_bytes(contents)
    return results


class Results(Mapping[str, Table]):
    """The tables of a result folder by name, such as `results["runs"]`. Each is read when it is asked for."""

    def __init__(self, out: Path | None) -> None:
        self._temporary = out is None
        if out is None:
            temporary = tempfile.mkdtemp(prefix="shoal-")
            weakref.finalize(self, _remove_temporary, temporary, os.getpid())
            out = pathlib.Path(temporary, "results")
        self.folder = pathlib.Path(out).absolute()
        """Where the files are. A folder that was not named is removed with this object."""
        self.messages: list[str] = []
        """What the command said, such as which column served as what."""

    def __reduce__(self) -> tuple[Callable[[Any], "Results"], tuple[object]]:
        if not self._temporary:
            return Results, (self.folder,)
        # The folder goes with this object, so a copy, as from a process pool, takes the files along.
        files = [path for path in self.folder.rglob("*") if path.is_file()]
        return _results_with, ({str(path.relative_to(self.folder)): path.read_bytes() for path in files},)

    def __getitem__(self, name: str) -> Table:
        if name not in self:
            raise KeyError(f"there is no table {name!r}; use one of {', '.join(self)}")
        return _read_table(self.folder / f"{name}.csv")

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(path.stem for path in self.folder.glob("*.csv")))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<shoal results in {self.folder}: {', '.join(self)}>"


def _flags(options: Mapping[str, object]) -> list[str]:
    """`burn_in=5` is `--burn-in=5`, True is a flag, and a list or a dict repeats the option."""
    flags = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if name == "csv":
            raise InputError("csv: results are read back in the standard form; use shoal-cli for another")
        if isinstance(value, bool):
            flags += [flag] * value
        elif isinstance(value, Mapping):
            flags += [f"{flag}={key}={text}" for key, text in pairs_of(value)]
        elif value is not None:
            flags += [f"{flag}={text_of(each)}" for each in (value if isinstance(value, list) else [value])]
    return flags


def _run(command: str, source: Path, out: Path | None, options: Mapping[str, object]) -> Results:
    results = Results(out)
    path = os.fspath(source)
    arguments = [PROGRAM, command, f"./{path}" if path.startswith("-") else path, f"--out={results.folder}"]
    arguments += _flags(options)
    said: dict[str, list[str]] = collections.defaultdict(list)
    faults = []
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"SHOAL_MESSAGES": "json"},
    ) as process:
        assert process.stdout is not None
        try:
            for line in process.stdout:
                # Results, such as a dry run's, come as plain lines.
                message = json.loads(line) if line.startswith('{"') else {"is": "text", "text": line.rstrip()}
                if message["is"] == "warning":
                    warnings.warn(message["text"], stacklevel=3)
                elif message["is"] == "progress":
                    print(message["text"], file=sys.stderr)
                elif message["is"] == "fault":
                    faults.append(Fault(*(message[field] for field in Fault._fields)))
                said[message["is"]].append(message["text"])
        except BaseException:
            # A notebook interrupts only its kernel. The command leaves a folder from which it can resume.
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    results.messages = said["text"]
    if process.returncode == 0:
        if options.get("dry_run") or options.get("slurm"):
            print("\n".join(said["text"]))
        return results
    if process.returncode == _BAD_INPUT:
        raise input_error("\n".join(said["fault"] or said["text"]), faults)
    text = "\n".join(said["text"] + said["missing_runs"] + said["failed_runs"] + said["error"])
    if process.returncode == _FAILED and said["failed_runs"] and not said["missing_runs"]:
        warnings.warn(text, stacklevel=3)
        return results
    raise RuntimeError(text or f"shoal-cli ended with status {process.returncode}")


def _listed(values: object) -> str:
    if isinstance(values, str):
        return values
    # In quotes, the commas of a network or of a file's name separate nothing.
    return ",".join(
        json.dumps(text_of(value), ensure_ascii=False) if isinstance(value, Policy | os.PathLike) else text_of(value)
        for value in (values if isinstance(values, Iterable) else [values])
    )


def _write_design(design: Any, path: pathlib.Path) -> None:
    if hasattr(design, "keys"):
        keys = list(design.keys())
        columns = [list(design[key]) for key in keys]
        if len({len(column) for column in columns}) > 1:
            raise InputError("design: the columns differ in length")
        rows = [list(row) for row in zip(*columns)]
    else:
        given = list(design)
        if not all(isinstance(row, Mapping) and row.keys() == given[0].keys() for row in given):
            raise InputError("design: use columns by key, such as dict(zip(keys, sample.T)), or rows with equal keys")
        keys = list(given[0]) if given else []
        rows = [[row[key] for key in keys] for row in given]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([keys, *([text_of(cell) for cell in row] for row in rows)])


def sweep(
    scenario: Path,
    *,
    duration: float | None = None,
    seeds: str | int | Iterable[int] | None = None,
    vary: Mapping[str, str | Iterable[object]] | None = None,
    design: Any = None,
    settings: Settings | None = None,
    out: Path | None = None,
    **options: object,
) -> Results:
    """Runs `shoal-cli sweep` on a scenario or a sweep file. Its tables are "runs" and "summary", at least.

    `vary` gives each key a list of values, or text such as "0.01:0.04". `design` has a combination in each row: a
    DataFrame, a dict of columns, a list of dicts or a CSV file. With `out`, the files stay, and the same call
    resumes them. Other keywords are the command's options, such as `burn_in=60`, `sobol=256` or `series=True`.
    A run that fails gives a warning, and its row says why.
    """
    if isinstance(seeds, range) and seeds.step == 1 and seeds:
        seeds = f"{seeds[0]}..{seeds[-1]}"
    options |= {
        "duration": duration,
        "seeds": None if seeds is None else _listed(seeds),
        "vary": {key: _listed(values) for key, values in (vary or {}).items()},
        "set": settings,
    }
    with tempfile.TemporaryDirectory(prefix="shoal-") as folder:
        if design is not None and not isinstance(design, str | os.PathLike):
            _write_design(design, written := pathlib.Path(folder, "design.csv"))
            design = written
        return _run("sweep", scenario, out, options | {"design": design})


def measure(file: Any, *, out: Path | None = None, **options: object) -> Results:
    """Runs `shoal-cli measure` on a tracking program's file, a result folder or a depth logger's table.

    It also takes an array of frames × animals × 2 or 3, and a DataFrame or a dict of columns, named as in a file.
    Keywords are the command's options, such as `rate=25`, `scale=0.001` or `columns={"x": "pos_x"}`. The tables
    include "summary", and "group" and "distributions" or else "dives".
    """
    if isinstance(columns := options.get("columns"), Mapping):
        labels = list(getattr(file, "columns", ()))  # a DataFrame's own numbers outrank positions
        options["columns"] = {role: heading_of(name) if name in labels else name for role, name in columns.items()}
    with as_file(file) as path:
        return _run("measure", path, out, options)


def fit(
    scenario: Path,
    *,
    to: Path,
    free: Mapping[str, tuple[float, float]],
    settings: Settings | None = None,
    out: Path | None = None,
    **options: object,
) -> Results:
    """Runs `shoal-cli fit`: searches the range of each `free` key, so that a scenario swims like the tracks `to`.

    Other keywords are the command's options, such as `runs=100` or `rate=25`. The tables are "fit", "curves" and
    "runs", and the fitted scenario is `results.folder / "fitted.toml"`.
    """
    ranges = {key: f"{text_of(low)}:{text_of(high)}" for key, (low, high) in free.items()}
    return _run("fit", scenario, out, options | {"to": to, "free": ranges, "set": settings})
