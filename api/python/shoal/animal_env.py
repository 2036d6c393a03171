"""The Gymnasium environment."""

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("shoal.env.make needs Gymnasium: pip install gymnasium", name="gymnasium") from error

from .batch import Batch, Turn, action_row, box, draw_seed
from .values import Path


class AnimalEnv(gymnasium.Env):  # type: ignore[misc]
    """One animal among the others; see `shoal.env.make`. `batch` is the one world behind it."""

    metadata: dict[str, Any] = {"render_modes": []}

    def __init__(self, scenario: Path, species: str, **options: Any) -> None:
        self.batch = Batch(scenario, species, alone=True, **options)
        self.observation_names = self.batch.observation_names
        self.action_names = self.batch.action_names
        self.observation_space = box(len(self.observation_names))
        self.action_space = box(len(self.action_names))
        self.spec = dataclasses.replace(
            gymnasium.spec("Shoal-v0"), kwargs={"scenario": scenario, "species": species, **options}
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Starts an episode. A `seed` is the scenario's seed for it."""
        super().reset(seed=seed)
        turn = self.batch.reset(seed=draw_seed(self.np_random) if seed is None else seed)
        return _observation(turn), _info(turn)

    def step(self, action: ArrayLike) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Runs to the animal's next decision. The episode is terminated by its death, and truncated by time."""
        turn = self.batch.step(action_row(action, self.action_names)[None, None])
        return _observation(turn), float(turn.rewards[0, 0]), not turn.alive[0, 0], bool(turn.truncated[0]), _info(turn)


def _observation(turn: Turn) -> NDArray[np.float32]:
    # Rounding can take a cosine just past 1.
    within: NDArray[np.float32] = turn.observations[0, 0].clip(-1, 1)
    return within


def _info(turn: Turn) -> dict[str, Any]:
    return {"id": int(turn.ids[0, 0]), "seconds": float(turn.seconds[0])}
