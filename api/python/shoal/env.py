"""Reinforcement-learning environments, with the observations, actions and rewards of `shoal-cli train`.

A step is one decision of the species, which comes every `brain.tick` seconds.
"""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from ._core import InputError
from .batch import Batch, Turn
from .values import Path, Settings

if TYPE_CHECKING:
    from .animal_env import AnimalEnv
    from .species_env import SpeciesEnv

__all__ = ["Batch", "Turn", "batch", "make", "parallel"]

batch = Batch

with contextlib.suppress(ImportError):
    import gymnasium

    if "Shoal-v0" not in gymnasium.registry:
        gymnasium.register("Shoal-v0", "shoal.env:make", kwargs={"scenario": "arena", "species": "dolphin"})


def _refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise InputError("render_mode: use None; to watch a network, save it as a Policy and give that to the window")


def make(
    scenario: Path,
    species: str,
    *,
    settings: Settings | None = None,
    reward: str | None = None,
    seconds: float | None = None,
    creatures: int | None = None,
    render_mode: None = None,
) -> AnimalEnv:
    """A Gymnasium environment for one animal, among others that behave as the scenario says.

    The options are those of `Batch`. It needs Gymnasium, which also knows it as "Shoal-v0".
    """
    from .animal_env import AnimalEnv

    _refuse_rendering(render_mode)
    return AnimalEnv(scenario, species, settings=settings, reward=reward, seconds=seconds, creatures=creatures)


def parallel(
    scenario: Path,
    species: str,
    *,
    settings: Settings | None = None,
    reward: str | None = None,
    seconds: float | None = None,
    creatures: int | None = None,
    max_agents: int | None = None,
    render_mode: None = None,
) -> SpeciesEnv:
    """An environment with PettingZoo's parallel interface, in which every animal of a species is an agent.

    An episode is truncated when more than `max_agents` would have lived in it. The other options are those of
    `Batch`. Only its spaces need Gymnasium, and nothing needs PettingZoo.
    """
    from .species_env import SpeciesEnv

    _refuse_rendering(render_mode)
    return SpeciesEnv(
        scenario, species, max_agents, settings=settings, reward=reward, seconds=seconds, creatures=creatures
    )
