"""Many worlds at once, in which the caller steers one species. The other environments are made of this one."""

from __future__ import annotations

import copy
import os
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .values import MOST_THREADS, Path, Settings, Table, creatures_of, pairs_of, whole

# The trainer's seeds start here too, so that those that people type stay unseen.
_DRAWN_SEEDS = (2**32, 2**62)


def draw_seed(generator: np.random.Generator) -> int:
    """A seed for an episode that was given none."""
    return int(generator.integers(*_DRAWN_SEEDS))


def box(size: int) -> Any:
    """The space of an animal's observations, or of its actions."""
    from gymnasium.spaces import Box

    return Box(-1.0, 1.0, (size,), np.float32)


class Turn(NamedTuple):
    """What the animals meet at one decision. Each has a seat, which it keeps for life."""

    observations: NDArray[np.float32]
    """(worlds, seats, observations); 0 for an empty seat."""
    rewards: NDArray[np.float32]
    """(worlds, seats), for the decision before."""
    ids: NDArray[np.int64]
    """(worlds, seats); 0 for an empty seat."""
    alive: NDArray[np.bool_]
    """(worlds, seats): whose actions count."""
    terminated: NDArray[np.bool_]
    """(worlds, seats): has just died, and has its last observation."""
    truncated: NDArray[np.bool_]
    """(worlds,): has run out of time, or of seats."""
    done: NDArray[np.bool_]
    """(worlds,): is truncated or has no animal left to steer, and stands still until it is reset."""
    seconds: NDArray[np.float64]
    """(worlds,): the simulated time."""


def _arrays_of(turn: Turn | None) -> tuple[NDArray[Any], ...]:
    return turn or ()


class Batch:
    """Worlds that step together, on all cores and without the GIL. It needs only NumPy.

    `reward` is a formula, `seconds` the length of an episode, and `creatures` the size of a cheaper training world:
    those of `shoal-cli train`, except that the default is the scenario itself. With `alone`, one animal of each world
    is steered, and the others behave as the scenario says. `seats` is the most animals that a world may have to
    steer at once. The worlds start as after `reset` with the scenario's seed.
    """

    def __init__(
        self,
        scenario: Path,
        species: str,
        worlds: int = 1,
        *,
        settings: Settings | None = None,
        reward: str | None = None,
        seconds: float | None = None,
        creatures: int | None = None,
        alone: bool = False,
        seats: int | None = None,
        threads: int = 0,
    ) -> None:
        self.worlds = whole("worlds", worlds, 1)
        self._threads = whole("threads", threads, most=MOST_THREADS)
        self._core = _core.Batch.load(
            os.fsencode(scenario),
            species,
            alone,
            reward or "",
            float(seconds or 0),
            whole("creatures", creatures or 0),
            whole("seats", seats or 0),
            self.worlds,
            pairs_of(settings),
            self._threads,
        )
        self.species, self.reward, self.seconds, self.seats = self._core.task()
        self.observation_names = self._core.observations()
        self.action_names = self._core.actions()
        self.action_shape = (self.worlds, self.seats, len(self.action_names))
        # Drawn at the first reset, so that copies of a new batch meet different worlds.
        self._generator: np.random.Generator | None = None
        self._attach()

    def _attach(self) -> None:
        seated = (self.worlds, self.seats)
        shapes = [(*seated, len(self.observation_names)), *[seated] * 4, *[(self.worlds,)] * 3]
        types = ["f4", "f4", "i8", "?", "?", "?", "?", "f8"]
        # These look into the library's own memory, so callers only ever get copies.
        self._views: list[NDArray[Any]] = [
            np.frombuffer(view, dtype).reshape(shape) for view, dtype, shape in zip(self._core.views(), types, shapes)
        ]
        self._lock = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            own = {name: value for name, value in vars(self).items() if name not in ("_views", "_lock")}
            return own | {"_core": self._core.state(), "_generator": copy.deepcopy(self._generator)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _core=_core.Batch.restore(state["_core"], state["_threads"]))
        self._attach()

    @property
    def scenario(self) -> str:
        """The complete scenario of the worlds, as TOML."""
        return self._core.scenario()

    def observe(self, *, out: Turn | None = None) -> Turn:
        """The present turn, in new arrays or in those of `out`, which is an earlier turn."""
        with self._lock:
            if out is None:
                return Turn._make(view.copy() for view in self._views)
            self._check(out)
            for array, view in zip(_arrays_of(out), self._views):
                np.copyto(array, view)
            return out

    def reset(self, which: ArrayLike | None = None, *, seed: int | None = None, out: Turn | None = None) -> Turn:
        """Starts afresh all worlds, or `which`: their numbers, or a mask such as `turn.done`.

        A `seed` is the scenario's seed for world 0. Those of the other worlds and of later resets are drawn from it.
        """
        chosen = list(range(self.worlds)) if which is None else self._worlds_in(np.asarray(which))
        with self._lock:
            self._check(out)
            if seed is None:
                self._generator = self._generator or np.random.default_rng()
                seeds = [draw_seed(self._generator) for _ in chosen]
            else:
                first = whole("seed", seed, most=2**63 - 1)
                self._generator = np.random.default_rng(first)
                seeds = [_core.Batch.seed_of(first, world) for world in chosen]
            self._core.reset(list(zip(chosen, seeds)))
            return self.observe(out=out)

    def step(self, actions: ArrayLike, *, out: Turn | None = None) -> Turn:
        """Takes actions of shape `action_shape`, and runs every world that is not done to its next decision."""
        chosen = np.asarray(actions, dtype=np.float32)
        if chosen.shape != self.action_shape:
            raise _core.InputError(f"expected actions of shape {self.action_shape}, but got {chosen.shape}")
        with self._lock:
            self._check(out)
            self._core.step(chosen.ravel())
            return self.observe(out=out)

    def creatures(self, species: str | None = None, *, world: int = 0) -> Table:
        """As `World.creatures`, for observations and rewards of your own."""
        with self._lock:
            return creatures_of(self._core.census(whole("world", world), species or ""))

    def _check(self, out: Turn | None) -> None:
        for name, array, view in zip(Turn._fields, _arrays_of(out), self._views):
            if array.shape != view.shape or array.dtype != view.dtype or not array.flags.writeable:
                raise _core.InputError(f"out.{name} must be a writable {view.dtype} array of shape {view.shape}")

    def _worlds_in(self, which: NDArray[Any]) -> list[int]:
        try:
            return sorted(set(np.arange(self.worlds)[which].ravel().tolist())) if which.size > 0 else []
        except IndexError:
            raise _core.InputError(f"which: use numbers below {self.worlds}, or a mask of that length") from None


def action_row(action: ArrayLike, names: list[str]) -> NDArray[np.float32]:
    """One animal's action, if it has a number for each name."""
    row = np.asarray(action, dtype=np.float32)
    if row.shape != (len(names),):
        raise _core.InputError(f"an action has {len(names)} numbers ({', '.join(names)}), and not shape {row.shape}")
    return row
