"""Paints an animal's one texture: the body on top, and below it a row of small cells for the other parts."""

import math
from collections.abc import Callable

from anatomy import Animal, Color, Eye, Fin, Jaw, Rib, Tusk
from curves import line, mix, ramp, shade, spline
from surfaces import FILLET, Body, fin_point, fin_ribs, skin_at

WIDTH, HEIGHT = 512, 256
CELL = 64
MARGIN = 4  # pixels of a cell's border color, so that smaller mipmaps do not mix neighbors

# Takes u and returns the paint of that column as a function of v, so that work on u is done once.
CellPaint = Callable[[float], Callable[[float], Color]]


def _box(cell: int) -> tuple[int, int, int, int]:
    if cell > WIDTH // CELL:
        raise ValueError("too many fins for the texture")
    return (0, 0, WIDTH, HEIGHT - CELL) if cell == 0 else ((cell - 1) * CELL, HEIGHT - CELL, CELL, CELL)


def place(cell: int, u: float, v: float) -> tuple[float, float]:
    """Texture coordinates of a point of a cell."""
    left, top, width, height = _box(cell)
    return (
        (left + MARGIN + u * (width - 2 * MARGIN)) / WIDTH,
        (top + MARGIN + v * (height - 2 * MARGIN)) / HEIGHT,
    )


def _body_paint(animal: Animal, body: Body) -> CellPaint:
    eye = animal.eye

    def column(u: float) -> Callable[[float], Color]:
        section = body.section(u)

        def pixel(v: float) -> Color:
            skin = skin_at(section, v)
            # The eyeball is lost at a lower level of detail; this spot stays.
            spot = ramp(1.2 * eye.radius, 0.8 * eye.radius, math.hypot(skin.s - eye.s, skin.y - eye.y))
            return mix(animal.paint(skin), (0.04, 0.05, 0.06), spot)

        return pixel

    return column


def _fin_paint(animal: Animal, body: Body, fin: Fin) -> CellPaint:
    def column(u: float) -> Callable[[float], Color]:
        rib = Rib(*spline(fin_ribs(fin), u))

        def pixel(v: float) -> Color:
            skin, outside = body.below(fin_point(fin, rib, v / 2))
            own = fin.paint(abs(rib.span) / fin.ribs[-1].span, (1 - math.cos(math.pi * v)) / 2)
            return mix(animal.paint(skin), own, ramp(-FILLET / 2, FILLET, outside))

        return pixel

    return column


def _eye_paint(eye: Eye, jaw: Jaw | None) -> CellPaint:
    def column(u: float) -> Callable[[float], Color]:
        # The back of the eyeball is never seen, so it holds the mouth's color.
        if jaw and u > 0.9:
            inside = jaw.inside
            return lambda v: inside
        radius = u / 0.75
        color = mix((0.01, 0.012, 0.016), eye.iris, ramp(eye.pupil - 0.06, eye.pupil + 0.06, radius))
        return lambda v: shade(color, 1 - 0.6 * ramp(0.85, 1.0, radius))

    return column


def _tusk_paint(tusk: Tusk) -> CellPaint:
    return lambda u: lambda v: mix(tusk.ridge, tusk.groove, max(line(v, 0.3), line(v - 1, 0.3)))


def paint(animal: Animal, body: Body) -> list[bytearray]:
    """Rows of 8-bit sRGB pixels, top first."""
    cells = [_body_paint(animal, body), *(_fin_paint(animal, body, fin) for fin in animal.fins)]
    cells.append(_eye_paint(animal.eye, animal.jaw))
    if animal.tusk:
        cells.append(_tusk_paint(animal.tusk))

    rows = [bytearray(b"\x70" * 3 * WIDTH) for _ in range(HEIGHT)]
    for cell, painter in enumerate(cells):
        left, top, width, height = _box(cell)
        for i in range(width):
            column = painter(min(max((i + 0.5 - MARGIN) / (width - 2 * MARGIN), 0.0), 1.0))
            start = 3 * (left + i)
            for j in range(height):
                color = column(min(max((j + 0.5 - MARGIN) / (height - 2 * MARGIN), 0.0), 1.0))
                rows[top + j][start : start + 3] = [min(max(int(255 * c + 0.4321), 0), 255) for c in color]
    return rows
