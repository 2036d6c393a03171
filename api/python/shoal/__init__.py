"""Shoal, an underwater ecosystem simulator: the engine of `shoal-cli` and the window, for notebooks and learning.

    world = shoal.World.load("reef", {"seed": 7})
    world.run_for(60)
    hunts = world.table("hunts")

`shoal.env` has the reinforcement-learning environments.
"""

from . import _core, env
from ._core import InputError
from .experiments import fit, measure, sweep
from .faults import Fault
from .policy import Policy
from .values import Table
from .world import ScenarioWarning, World, scenarios

__version__ = _core.version()
__all__ = [
    "Fault", "InputError", "Policy", "ScenarioWarning", "Table", "World", "env", "fit", "measure", "scenarios", "sweep"
]
