"""The environment with PettingZoo's parallel interface."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import InputError
from .batch import Batch, Turn, action_row, box
from .values import Path, whole

if TYPE_CHECKING:
    ParallelEnv = object
else:
    try:
        # PettingZoo's wrappers ask for their own base class.
        from pettingzoo import ParallelEnv
    except ImportError:
        ParallelEnv = object

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class SpeciesEnv(ParallelEnv):
    """Every animal of a species as an agent; see `shoal.env.parallel`. `batch` is the one world behind it.

    Agents are named `fish_0`, `fish_1`, ... in the order of their birth. A newborn joins `agents` at its first
    decision, and one that dies is terminated and leaves. An agent's info has its creature's `id`.
    """

    metadata: dict[str, Any] = {"name": "shoal_v0", "render_modes": []}
    render_mode = None

    def __init__(self, scenario: Path, species: str, max_agents: int | None = None, **options: Any) -> None:
        if max_agents is None:
            plain = Batch(scenario, species, **options)
            grows = plain.seats > plain.observe().alive.sum()
            max_agents = 4 * plain.seats if grows else plain.seats
        self.batch = Batch(scenario, species, seats=whole("max_agents", max_agents, 1), **options)
        self.observation_names = self.batch.observation_names
        self.action_names = self.batch.action_names
        self.possible_agents = [f"{self.batch.species}_{number}" for number in range(max_agents)]
        self.agents: list[str] = []
        self._seats: dict[str, int] = {}
        self._named = 0
        self._spaces: dict[str, tuple[Any, Any]] = {}

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Observations, Infos]:
        """Starts an episode. A `seed` is the scenario's seed for it."""
        turn = self.batch.reset(seed=seed)
        self._seats, self._named = {}, 0
        self._name(self._newcomers(turn))
        self.agents = list(self._seats)
        return self._observations(turn), self._infos(turn)

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Takes an action for each of `agents`. Returns observations, rewards, terminations, truncations and infos."""
        if not self._seats:
            return {}, {}, {}, {}, {}
        chosen = np.zeros(self.batch.action_shape, np.float32)
        for agent, seat in self._seats.items():
            if agent not in actions:
                raise InputError(f"there is no action for {agent}; give one for each of env.agents")
            chosen[0, seat] = action_row(actions[agent], self.action_names)
        turn = self.batch.step(chosen)
        newcomers = self._newcomers(turn)
        over = bool(turn.truncated[0]) or self._named + len(newcomers) > len(self.possible_agents)
        if not over:
            self._name(newcomers)
        observations, infos = self._observations(turn), self._infos(turn)
        rewards, terminations = self._by_agent(turn.rewards[0].tolist()), self._by_agent(turn.terminated[0].tolist())
        truncations = {agent: over and not died for agent, died in terminations.items()}
        self._seats = {agent: seat for agent, seat in self._seats.items() if not over and not terminations[agent]}
        self.agents = list(self._seats)
        return observations, rewards, terminations, truncations, infos

    def observation_space(self, agent: str) -> Any:
        """A Gymnasium `Box` from -1 to 1, in the order of `observation_names`."""
        return self._spaces_of(agent)[0]

    def action_space(self, agent: str) -> Any:
        """A Gymnasium `Box` from -1 to 1, in the order of `action_names`."""
        return self._spaces_of(agent)[1]

    @property
    def num_agents(self) -> int:
        """How many are alive."""
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        """How many may live in one episode."""
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> SpeciesEnv:
        """Itself."""
        return self

    def render(self) -> None:
        """Draws nothing. To watch a network, save it as a `Policy` and give that to the window."""

    def close(self) -> None:
        """There is nothing to release."""

    def _spaces_of(self, agent: str) -> tuple[Any, Any]:
        if agent not in self._spaces:
            self._spaces[agent] = box(len(self.observation_names)), box(len(self.action_names))
        return self._spaces[agent]

    def _newcomers(self, turn: Turn) -> list[int]:
        unnamed = turn.alive[0].copy()
        unnamed[list(self._seats.values())] = False
        seats: list[int] = np.flatnonzero(unnamed).tolist()
        return seats

    def _name(self, seats: list[int]) -> None:
        for seat in seats:
            self._seats[self.possible_agents[self._named]] = seat
            self._named += 1

    def _by_agent(self, by_seat: Any) -> dict[str, Any]:
        return {agent: by_seat[seat] for agent, seat in self._seats.items()}

    def _observations(self, turn: Turn) -> Observations:
        # Rounding can take a cosine just past 1.
        return dict(zip(self._seats, turn.observations[0, list(self._seats.values())].clip(-1, 1)))

    def _infos(self, turn: Turn) -> Infos:
        return {agent: {"id": creature} for agent, creature in self._by_agent(turn.ids[0].tolist()).items()}
