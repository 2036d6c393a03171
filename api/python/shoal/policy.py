"""Policy files: networks that steer a species in the window and on the command line."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .values import Path

_NETWORK_MEMBERS = ("format", "version", "inputs", "outputs", "activation", "layers", "clip")
_TORCH_ACTIVATIONS = {"Tanh": "tanh", "ReLU": "relu", "Softsign": "softsign"}


class Signals(Protocol):
    """Any of the environments of `shoal.env`."""

    observation_names: list[str]
    action_names: list[str]


def _names_of(env: Signals) -> tuple[list[str], list[str]]:
    env = getattr(env, "unwrapped", env)
    return env.observation_names, env.action_names


def _leaves(module: Any) -> list[Any]:
    return [leaf for part in module for leaf in _leaves(part)] if isinstance(module, Iterable) else [module]


class Policy:
    """A network from observations to actions. It may be the value of the setting `species.NAME.brain.policy`."""

    def __init__(self, text: str) -> None:
        """Reads the JSON of a policy file."""
        self._core = _core.Policy.parse(text)

    @classmethod
    def load(cls, name_or_path: Path) -> Policy:
        """A built-in policy, by name, or a file."""
        return cls(_core.Policy.load(os.fsencode(name_or_path)).json())

    @classmethod
    def from_layers(
        cls,
        layers: Iterable[tuple[ArrayLike, ArrayLike]],
        inputs: Sequence[str],
        outputs: Sequence[str],
        *,
        activation: str = "tanh",
        clip: float | None = None,
    ) -> Policy:
        """Takes each layer's weights, of shape (units, inputs), and biases.

        `activation` is "tanh", "relu" or "softsign", and follows every layer but the last. With `clip`, no output
        goes beyond it on either side.
        """
        members = {
            "format": "shoal-policy",
            "version": 1,
            "inputs": list(inputs),
            "outputs": list(outputs),
            "activation": activation,
            "layers": [
                {"weights": np.asarray(weights).tolist(), "biases": np.asarray(biases).tolist()}
                for weights, biases in layers
            ],
            **({} if clip is None else {"clip": float(clip)}),
        }
        try:
            text = json.dumps(members, allow_nan=False)
        except ValueError:
            raise _core.InputError("the network has a number that is NaN or infinite") from None
        return cls(text)

    @classmethod
    def from_torch(cls, network: Any, env: Signals, *, clip: float | None = None) -> Policy:
        """Takes a `torch.nn.Sequential` of `Linear` layers with `Tanh`, `ReLU` or `Softsign` between them."""
        modules = _leaves(network)
        kinds = [type(module).__name__ for module in modules]
        between = set(kinds[1::2]) or {"Tanh"}
        alternates = len(kinds) % 2 == 1 and set(kinds[::2]) == {"Linear"}
        if not alternates or len(between) > 1 or not between <= _TORCH_ACTIVATIONS.keys():
            raise _core.InputError(
                f"a policy is Linear layers with one of Tanh, ReLU or Softsign between them, and not {', '.join(kinds)}"
            )
        layers = [
            (layer.weight.tolist(), np.zeros(layer.out_features) if layer.bias is None else layer.bias.tolist())
            for layer in modules[::2]
        ]
        return cls.from_layers(layers, *_names_of(env), activation=_TORCH_ACTIVATIONS[between.pop()], clip=clip)

    @classmethod
    def from_sb3(cls, model: Any, env: Signals) -> Policy:
        """Takes Stable-Baselines3's PPO or A2C with an `MlpPolicy`, and acts as its deterministic `predict` does."""
        policy = model.policy
        plain = hasattr(policy, "mlp_extractor") and type(policy.pi_features_extractor).__name__ == "FlattenExtractor"
        if not plain or policy.squash_output or hasattr(policy, "lstm_actor"):
            raise _core.InputError("only the plain MlpPolicy of PPO or A2C fits a policy file")
        if getattr(model.get_vec_normalize_env(), "norm_obs", False):
            raise _core.InputError("a policy file takes plain observations; train with VecNormalize(norm_obs=False)")
        return cls.from_torch([policy.mlp_extractor.policy_net, policy.action_net], env, clip=1.0)

    @property
    def inputs(self) -> list[str]:
        """The names of its observations, in order."""
        return self._core.inputs()

    @property
    def outputs(self) -> list[str]:
        """The names of its actions, in order."""
        return self._core.outputs()

    def __call__(self, observations: ArrayLike) -> NDArray[np.float32]:
        """The actions that a run would compute, from observations of shape (..., inputs)."""
        rows = np.asarray(observations, dtype=np.float32)
        if rows.shape[-1:] != (len(self.inputs),):
            raise _core.InputError(f"this policy takes rows of {len(self.inputs)} observations, and not {rows.shape}")
        actions = np.frombuffer(self._core.act(rows.ravel()), dtype=np.float32)
        return actions.reshape(*rows.shape[:-1], len(self.outputs))

    def to_json(self) -> str:
        """The text of its file."""
        return self._core.json()

    def save(self, path: Path) -> None:
        """Writes its file, with any `training` that it came with. A policy that is there is kept as `NAME.bak`."""
        self._core.save(os.fsencode(path))

    def as_setting(self) -> str:
        """A value for `brain.policy` that brings the network along."""
        members = json.loads(self.to_json())
        text = json.dumps({key: members[key] for key in _NETWORK_MEMBERS if key in members}, separators=(",", ":"))
        # A scenario keeps one network for each name, and two species may get different ones.
        return f"python-{hashlib.sha256(text.encode()).hexdigest()[:12]}={text}"

    def __reduce__(self) -> tuple[Callable[[str], Policy], tuple[str]]:
        return Policy, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<shoal.Policy from {', '.join(self.inputs)} to {', '.join(self.outputs)}>"
