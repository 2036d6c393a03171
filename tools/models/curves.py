"""Vectors, splines, and the ramps and noise that the painters use."""

import math
from collections.abc import Sequence

from anatomy import Color

Vec = tuple[float, float, float]


def add(a: Vec, b: Vec, times: float = 1.0) -> Vec:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec) -> Vec:
    length = math.sqrt(dot(a, a))
    return (a[0] / length, a[1] / length, a[2] / length) if length > 0 else (0.0, 1.0, 0.0)


def mix(a: Vec, b: Vec, share: float) -> Vec:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share)


def spline(rows: Sequence[Sequence[float]], t: float) -> list[float]:
    """The uniform cubic B-spline over `rows` at t, 0 to 1. It starts on the first row and ends on the last."""
    last = len(rows) - 1
    place = min(max(t, 0.0), 1.0) * last
    index = min(int(place), last - 1)
    f = place - index
    b, c = rows[index], rows[index + 1]
    a = rows[index - 1] if index > 0 else [2 * p - q for p, q in zip(b, c)]
    d = rows[index + 2] if index + 2 <= last else [2 * q - p for p, q in zip(b, c)]
    wa, wd = (1 - f) ** 3 / 6, f**3 / 6
    wb = (3 * f**3 - 6 * f**2 + 4) / 6
    wc = 1 - wa - wb - wd
    return [wa * p + wb * q + wc * r + wd * u for p, q, r, u in zip(a, b, c, d)]


def ramp(start: float, end: float, value: float) -> float:
    """0 at `start`, 1 at `end`, smooth between."""
    t = min(max((value - start) / (end - start), 0.0), 1.0)
    return t * t * (3 - 2 * t)


def line(distance: float, half_width: float) -> float:
    """1 on a line, fading to 0 at `half_width` from it."""
    return ramp(half_width, 0.0, abs(distance))


def through(points: Sequence[tuple[float, float]], value: float) -> float:
    """A smooth curve through (value, result) points, level beyond both ends."""
    if value <= points[0][0]:
        return points[0][1]
    for index in range(len(points) - 1):
        (x1, y1), (x2, y2) = points[index], points[index + 1]
        if value <= x2:
            x0, y0 = points[max(index - 1, 0)]
            x3, y3 = points[min(index + 2, len(points) - 1)]
            t = (value - x1) / (x2 - x1)
            m1, m2 = (y2 - y0) / (x2 - x0) * (x2 - x1), (y3 - y1) / (x3 - x1) * (x2 - x1)
            return y1 + (y2 - y1) * t * t * (3 - 2 * t) + t * (1 - t) * (m1 * (1 - t) - m2 * t)
    return points[-1][1]


def _lattice(i: int, j: int) -> float:
    bits = (i * 0x27D4EB2D + j * 0x165667B1 + 0x9E3779B9) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 15)) * 0x85EBCA6B) & 0xFFFFFFFF
    return ((bits ^ (bits >> 13)) & 0xFFFF) / 0xFFFF


def noise(u: float, v: float) -> float:
    """Smooth value noise, 0 to 1, with features one unit apart."""
    u, v = 0.8 * u + 0.6 * v, 0.8 * v - 0.6 * u  # keeps the lattice from lining up with the body
    i, j = math.floor(u), math.floor(v)
    f, g = u - i, v - j
    f, g = f * f * (3 - 2 * f), g * g * (3 - 2 * g)
    near = _lattice(i, j) * (1 - f) + _lattice(i + 1, j) * f
    far = _lattice(i, j + 1) * (1 - f) + _lattice(i + 1, j + 1) * f
    return near + (far - near) * g


def rgb(code: int) -> Color:
    return ((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255)


def shade(color: Color, factor: float) -> Color:
    return (color[0] * factor, color[1] * factor, color[2] * factor)
