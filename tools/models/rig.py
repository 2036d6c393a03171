"""The skeleton, which bones move each vertex, and the Swim clip."""

import math
from dataclasses import dataclass

from anatomy import Animal, Fin, Stroke
from curves import Vec, ramp
from surfaces import Surface, jaw_share

SPINE = 12  # bones of equal length from nose to tail
KEYS = 32

Quaternion = tuple[float, float, float, float]


@dataclass
class Bone:
    name: str
    parent: int | None
    pivot: Vec  # in the rest pose
    rotations: list[Quaternion]  # relative to the parent, at KEYS + 1 even times
    shifts: list[Vec] | None = None


def _turn(axis: int, angle: float) -> Quaternion:
    x, y, z = (math.sin(angle / 2) if index == axis else 0.0 for index in range(3))
    return (x, y, z, math.cos(angle / 2))


def _sway(stroke: Stroke, s: float, key: int) -> float:
    amplitude = stroke.head + (stroke.tail - stroke.head) * max(0.0, (s - 0.25) / 0.75) ** 2
    return amplitude * math.sin(2 * math.pi * (key % KEYS / KEYS - s / stroke.wavelength))


def _spine_angle(stroke: Stroke, bone: int, key: int) -> float:
    if bone < 0:
        return 0.0
    bone = max(bone, 1)  # the skull is rigid
    slope = (_sway(stroke, (bone + 1) / SPINE, key) - _sway(stroke, bone / SPINE, key)) * SPINE
    return -math.atan(slope) if stroke.sideways else math.atan(slope)


def _flippers(animal: Animal) -> list[tuple[Fin, int]]:
    return [(fin, side) for fin in animal.fins if fin.flap for side in (1, -1)]


def skeleton(animal: Animal) -> list[Bone]:
    stroke, keys = animal.stroke, range(KEYS + 1)
    bones = []
    for index in range(SPINE):
        bends = [_spine_angle(stroke, index, key) - _spine_angle(stroke, index - 1, key) for key in keys]
        rotations = [_turn(1 if stroke.sideways else 0, bend) for bend in bends]
        bones.append(Bone(f"spine{index}", index - 1 if index else None, (0, 0, 0.5 - index / SPINE), rotations))
    sways = [2 * _sway(stroke, 1 / SPINE, key) - _sway(stroke, 2 / SPINE, key) for key in keys]
    bones[0].shifts = [(sway, 0.0, 0.0) if stroke.sideways else (0.0, sway, 0.0) for sway in sways]

    for fin, side in _flippers(animal):
        s = (fin.ribs[0].leading + fin.ribs[0].trailing) / 2
        flaps = [side * math.radians(fin.flap) * math.sin(2 * math.pi * (key % KEYS / KEYS - 0.3)) for key in keys]
        name = f"flipper{len(bones) - SPINE}_{'left' if side > 0 else 'right'}"
        pivot = (side * fin.origin[0], fin.origin[1], 0.5 - s)
        bones.append(Bone(name, int(s * SPINE), pivot, [_turn(2, flap) for flap in flaps]))
    if animal.jaw:  # it stays shut in the clip; the view opens it
        s, y = animal.jaw.line[-1]
        bones.append(Bone("jaw", 0, (0, y, 0.5 - s), [_turn(0, 0) for _ in keys]))
    return bones


def influences(animal: Animal, surface: Surface, point: Vec) -> dict[int, float]:
    """At most four bones and their weights: a quadratic B-spline along the spine, and a flipper's or the jaw's."""
    place = (0.5 - point[2]) * SPINE
    middle = math.floor(place)
    f = place - middle
    own = 0.0
    weights: dict[int, float] = {}
    if surface.fin and surface.fin.flap:
        reach = math.hypot(abs(point[0]) - surface.fin.origin[0], point[1] - surface.fin.origin[1])
        own = ramp(0.1, 0.5, reach / surface.fin.ribs[-1].span)
        weights[SPINE + _flippers(animal).index((surface.fin, surface.side))] = own
    if animal.jaw and surface.in_jaw:
        own = weights[SPINE + len(_flippers(animal))] = jaw_share(animal.jaw, point)
    for bone, weight in ((middle - 1, (1 - f) ** 2 / 2), (middle, 0.5 + f * (1 - f)), (middle + 1, f**2 / 2)):
        bone = min(max(bone, 0), SPINE - 1)
        weights[bone] = weights.get(bone, 0.0) + weight * (1 - own)
    return weights
