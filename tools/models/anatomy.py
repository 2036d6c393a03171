"""What an animal is made of.

Lengths are shares of the body's length. `s` runs from 0 at the nose to 1 at the tail, `y` points up and `x` to the
animal's left. Tables are control points of a B-spline: the surface passes near them, and rows that lie close
together make a tighter curve and a finer mesh.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Color = tuple[float, float, float]


class Section(NamedTuple):
    """A cut across the body: two half ellipses that meet at the height `waist`."""

    s: float
    top: float
    bottom: float
    half_width: float
    waist: float


class Rib(NamedTuple):
    """A cut through a fin, `span` from its origin, from the leading edge's s to the trailing edge's."""

    span: float
    leading: float
    trailing: float
    half_thickness: float


class Skin(NamedTuple):
    """A point to paint on the body. `around` runs from 0 on the back to 1 on the belly."""

    s: float
    x: float
    y: float
    around: float


BodyPaint = Callable[[Skin], Color]
# Takes the share of the way from root to tip, and from the leading edge to the trailing one.
FinPaint = Callable[[float, float], Color]


@dataclass(frozen=True)
class Fin:
    ribs: list[Rib]
    paint: FinPaint
    elevation: float  # degrees: 90 points up, 0 sideways; a fin that is not vertical has a twin
    origin: tuple[float, float] = (0.0, 0.0)  # x, y
    curl: float = 0.0  # bends the tip up
    tilt: float = 0.0  # slope by which the trailing edge rises
    through: bool = False  # one piece that reaches out on both sides of the body, as a tail does
    flap: float = 0.0  # degrees; a flapping fin has a bone of its own


@dataclass(frozen=True)
class Eye:
    s: float
    y: float
    radius: float
    iris: Color
    pupil: float  # share of the radius


@dataclass(frozen=True)
class Jaw:
    line: list[tuple[float, float]]  # the lips' y along s; the hinge is at the last point
    inside: Color


@dataclass(frozen=True)
class Tusk:
    length: float
    radius: float
    y: float
    turns: float
    ridge: Color
    groove: Color


@dataclass(frozen=True)
class Stroke:
    """A wave that runs down the spine and grows toward the tail."""

    seconds: float
    sideways: bool
    head: float  # amplitude
    tail: float
    wavelength: float


@dataclass(frozen=True)
class Animal:
    name: str
    meters: float
    body: list[Section]
    paint: BodyPaint
    fins: list[Fin]
    eye: Eye
    stroke: Stroke
    roughness: float
    metallic: float = 0.0
    tusk: Tusk | None = None
    jaw: Jaw | None = None
    sides: int = 32  # vertices around the body
