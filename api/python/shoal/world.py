"""One simulation."""

from __future__ import annotations

import os
import pathlib
import tempfile
import threading
import warnings
from collections.abc import Sequence

from . import _core
from .values import MOST_THREADS, Path, Settings, Table, creatures_of, pairs_of, table_of, text_of, whole


class ScenarioWarning(UserWarning):
    """A scenario is valid, but a part of it is doomed or has no effect."""


def scenarios() -> list[str]:
    """The names of the built-in scenarios."""
    return _core.scenarios()


class World:
    """One simulation, with the bits of `shoal-cli` for the same scenario, seed and commands.

    Start one with `load`, `parse` or `open`. Every array that it returns is the caller's own. Threads that share a
    world take turns, and separate worlds run at once.
    """

    def __init__(self, core: _core.World, threads: int = 0) -> None:
        if not isinstance(core, _core.World):
            raise TypeError("start a world with World.load, World.parse or World.open")
        self._core = core
        self._threads = threads
        self._lock = threading.RLock()
        for text in core.warnings():
            warnings.warn(text, ScenarioWarning, stacklevel=3)

    @classmethod
    def load(
        cls,
        scenario: Path,
        settings: Settings | None = None,
        *,
        sample: float | None = 1.0,
        tracks: bool = False,
        threads: int = 0,
    ) -> World:
        """Starts a built-in scenario, by name, or a TOML file.

        `settings` are those of `--set`. The tables get a sample every `sample` seconds, or with 0 every step. With
        None the world keeps no records, never grows and cannot be saved. `tracks` adds the table of that name.
        With 0 `threads` a large world uses every core.
        """
        if os.fspath(scenario).lower().endswith(".shoal"):
            raise _core.InputError(f"{scenario}: this is a saved run; continue it with World.open")
        threads = whole("threads", threads, most=MOST_THREADS)
        core = _core.World.start(os.fsencode(scenario), False, pairs_of(settings), sample, tracks, threads)
        return cls(core, threads)

    @classmethod
    def parse(
        cls,
        toml: str,
        settings: Settings | None = None,
        *,
        sample: float | None = 1.0,
        tracks: bool = False,
        threads: int = 0,
    ) -> World:
        """Starts a scenario from its text. The rest is as for `load`."""
        threads = whole("threads", threads, most=MOST_THREADS)
        return cls(_core.World.start(toml, True, pairs_of(settings), sample, tracks, threads), threads)

    @classmethod
    def open(cls, path: Path, *, threads: int = 0) -> World:
        """Continues a `.shoal` file from its end, with all of its records."""
        return cls(_core.World.open(os.fsencode(path), whole("threads", threads, most=MOST_THREADS)), threads)

    def step(self, count: int = 1) -> None:
        """Takes steps, without the GIL. Ctrl-C stops it between two steps, and the world can go on from there."""
        with self._lock:
            self._core.step(whole("count", count, most=2**62))

    def run_for(self, seconds: float) -> None:
        """Takes the nearest whole number of steps, as `step` does, and carries the rest over to the next call."""
        with self._lock:
            self._core.run_for(float(seconds))

    def send(
        self,
        action: str,
        *,
        key: str = "",
        value: object = "",
        species: str = "",
        id: int | None = None,
        count: int | None = None,
        fraction: float | None = None,
        position: Sequence[float] | None = None,
        radius: float | None = None,
        amount: float | None = None,
        duration: float = 0,
    ) -> None:
        """Applies a command now, such as `send("remove", species="fish", fraction=0.5)`.

        The arguments are the keys of a `[[schedule]]` entry. One that does not fit raises and changes nothing.
        """
        creature = 0 if id is None else whole("id", id, 1, 2**63 - 1)
        count = None if count is None else whole("count", count)
        place = None if position is None else [float(number) for number in position]
        if place is not None and len(place) != 3:
            raise _core.InputError(f"position: expected x, y and z, but got {len(place)} numbers")
        with self._lock:
            self._core.send(
                action, key, text_of(value), species, creature, count, fraction, place, radius, amount, duration
            )

    def set(self, key: str, value: object) -> None:
        """Changes a live parameter now."""
        self.send("set", key=key, value=value)

    @property
    def steps(self) -> int:
        """The steps since time 0."""
        with self._lock:
            return self._core.steps()

    @property
    def seconds(self) -> float:
        """The simulated time."""
        with self._lock:
            return self._core.seconds()

    @property
    def species(self) -> list[str]:
        """Their names, in the scenario's order."""
        with self._lock:
            return self._core.species()

    def count(self, species: str) -> int:
        """How many of a species are alive."""
        with self._lock:
            return self._core.count(species)

    def creatures(self, species: str | None = None) -> Table:
        """The living creatures of a species, or of all, by rising id.

        It has `id`, `species` and `state`; `position`, `velocity` and `heading`, of shape (n, 3); and each quantity
        and individual trait, such as `oxygen`, which is NaN for a creature that lacks it.
        """
        with self._lock:
            return creatures_of(self._core.census(species or ""))

    def tables(self) -> list[str]:
        """The names that `table` takes."""
        with self._lock:
            return self._core.tables()

    def table(self, name: str) -> Table:
        """The columns of a result file, such as "hunts", from time 0. An empty cell is NaN or empty text."""
        with self._lock:
            self._require_records()
            return table_of(self._core.table(name))

    def state_hash(self) -> str:
        """The `state_hash` of `run.json`."""
        with self._lock:
            return self._core.state_hash()

    def copy(self) -> World:
        """A world that goes on from this moment by itself, for a what-if."""
        with self._lock:
            return World(self._core.copy(), self._threads)

    def save(self, path: Path) -> None:
        """Writes a `.shoal` file, which opens in the window. One that is there is kept as `NAME.bak`."""
        with self._lock:
            self._require_records()
            self._core.save(os.fsencode(path))

    def _require_records(self) -> None:
        if not self._core.tables():
            raise _core.InputError("this world keeps no records, because it was started with sample=None")

    def __copy__(self) -> World:
        return self.copy()

    def __deepcopy__(self, memo: object) -> World:
        return self.copy()

    def __getstate__(self) -> tuple[list[bytes], bytes, int]:
        with self._lock:
            if not self._core.tables():
                return self._core.state(), b"", self._threads
            with tempfile.TemporaryDirectory(prefix="shoal-") as folder:
                self.save(path := pathlib.Path(folder, "world.shoal"))
                return self._core.state(), path.read_bytes(), self._threads

    def __setstate__(self, state: tuple[list[bytes], bytes, int]) -> None:
        moment, saved, self._threads = state
        self._lock = threading.RLock()
        if not saved:
            self._core = _core.World.restore(moment, b"", self._threads)
            return
        with tempfile.TemporaryDirectory(prefix="shoal-") as folder:
            (path := pathlib.Path(folder, "world.shoal")).write_bytes(saved)
            self._core = _core.World.restore(moment, os.fsencode(path), self._threads)

    def __repr__(self) -> str:
        counts = ", ".join(f"{self.count(name)} {name}" for name in self.species)
        return f"<shoal.World at {self.seconds:g} s: {counts}>"
