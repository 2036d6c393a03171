"""Turns an animal's tables into triangles. Positions are (x, y, z) with z = 0.5 - s, so the animal faces +z."""

import bisect
import math
from dataclasses import dataclass, field

from anatomy import Animal, Eye, Fin, Jaw, Rib, Section, Skin, Tusk
from curves import Vec, add, cross, dot, mix, ramp, spline, through, unit

# Within this distance of the body a fin takes on the body's shading and paint, which hides the joint.
FILLET = 0.012


@dataclass
class Surface:
    """A closed tube. Its two sides share texture coordinates, so it has no seam."""

    cell: int  # its place in the texture: 0 is the body's
    positions: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    coordinates: list[tuple[float, float]] = field(default_factory=list)  # 0 to 1 within the cell
    triangles: list[tuple[int, int, int]] = field(default_factory=list)
    fin: Fin | None = None
    side: int = 1  # -1 for the twin on the right
    in_jaw: bool = False

    def twin(self) -> "Surface":
        return Surface(
            self.cell,
            [(-x, y, z) for x, y, z in self.positions],
            [(-x, y, z) for x, y, z in self.normals],
            self.coordinates,
            [(a, c, b) for a, b, c in self.triangles],
            self.fin,
            -1,
        )


def tube(cell: int, rings: list[list[Vec]]) -> Surface:
    """Joins rings of equal size. The first and the last shrink to their centers."""
    surface = Surface(cell)
    sides, last = len(rings[0]), len(rings) - 1
    numbers: list[list[int]] = []
    for index, ring in enumerate(rings):
        first = len(surface.positions)
        if index in (0, last):
            surface.positions.append(mix(ring[0], ring[sides // 2], 0.5))
            surface.coordinates.append((index / last, 0.5))
            numbers.append([first] * sides)
        else:
            surface.positions += ring
            surface.coordinates += [(index / last, 1 - abs(1 - 2 * k / sides)) for k in range(sides)]
            numbers.append(list(range(first, first + sides)))
    for near, far in zip(numbers, numbers[1:]):
        for k in range(sides):
            a, b, c, d = near[k], near[(k + 1) % sides], far[(k + 1) % sides], far[k]
            halves = [(a, b, c), (a, c, d)] if 2 * k < sides else [(a, b, d), (b, c, d)]
            surface.triangles += [half for half in halves if len(set(half)) == 3]

    at = surface.positions
    if sum(dot(at[a], cross(at[b], at[c])) for a, b, c in surface.triangles) < 0:
        surface.triangles = [(a, c, b) for a, b, c in surface.triangles]
    sums: list[Vec] = [(0.0, 0.0, 0.0)] * len(at)
    for a, b, c in surface.triangles:
        for corner, after, before in ((a, b, c), (b, c, a), (c, a, b)):
            u, v = unit(add(at[after], at[corner], -1)), unit(add(at[before], at[corner], -1))
            normal = cross(u, v)
            angle = math.atan2(math.sqrt(dot(normal, normal)), dot(u, v))
            sums[corner] = add(sums[corner], unit(normal), angle)
    surface.normals = [unit(total) for total in sums]
    return surface


def skin_at(section: Section, around: float) -> Skin:
    rise = math.cos(math.pi * around)
    height = section.top - section.waist if rise > 0 else section.waist - section.bottom
    return Skin(section.s, section.half_width * math.sin(math.pi * around), section.waist + height * rise, around)


class Body:
    """The trunk, and where other points lie relative to it."""

    def __init__(self, animal: Animal) -> None:
        self._animal = animal
        self._fine = [self.section(step / 2000) for step in range(1, 2000)]
        self._stations = [section.s for section in self._fine]

    def section(self, t: float) -> Section:
        return Section(*spline(self._animal.body, t))

    def surface(self) -> Surface:
        steps, sides = 3 * (len(self._animal.body) - 1), self._animal.sides
        rings = []
        for step in range(steps + 1):
            section = self.section(step / steps)
            skins = [skin_at(section, 2 * k / sides) for k in range(sides)]
            rings.append([(skin.x, skin.y, 0.5 - skin.s) for skin in skins])
        return tube(0, rings)

    def section_at(self, s: float) -> Section:
        return self._fine[min(bisect.bisect(self._stations, s), len(self._fine) - 1)]

    def below(self, point: Vec) -> tuple[Skin, float]:
        """The skin on the way from the spine to `point`, and how far outside it the point lies."""
        s = 0.5 - point[2]
        section = self.section_at(s)
        rise = point[1] - section.waist
        height = section.top - section.waist if rise > 0 else section.waist - section.bottom
        skin = skin_at(section, math.atan2(abs(point[0]) / section.half_width, rise / height) / math.pi)
        outside = math.hypot(point[0], rise) - math.hypot(skin.x, skin.y - section.waist)
        return skin, outside + max(0.0, s - section.s)

    def flank(self, s: float, y: float) -> Skin:
        section = self.section_at(s)
        height = section.top - section.waist if y > section.waist else section.waist - section.bottom
        return skin_at(section, math.acos((y - section.waist) / height) / math.pi)

    def normal(self, skin: Skin) -> Vec:
        def point(s: float, around: float) -> Vec:
            near = skin_at(self.section_at(s), around)
            return (near.x, near.y, 0.5 - near.s)

        along = add(point(skin.s + 0.004, skin.around), point(skin.s - 0.004, skin.around), -1)
        across = add(point(skin.s, skin.around + 0.01), point(skin.s, skin.around - 0.01), -1)
        return unit(cross(across, along))


def fin_ribs(fin: Fin) -> list[Rib]:
    if not fin.through:
        return fin.ribs
    return [rib._replace(span=-rib.span) for rib in reversed(fin.ribs[1:])] + fin.ribs


def fin_point(fin: Fin, rib: Rib, turn: float) -> Vec:
    """A point of a rib's outline: `turn` is 0 on the leading edge and 0.5 on the trailing one."""
    chord = (1 - math.cos(2 * math.pi * turn)) / 2
    teardrop = math.sin(2 * math.pi * turn) * (1.3 - 0.85 * chord)
    s = rib.leading + (rib.trailing - rib.leading) * chord
    lift = rib.half_thickness * teardrop + fin.curl * rib.span**2 + fin.tilt * (s - fin.ribs[0].leading)
    cos, sin = math.cos(math.radians(fin.elevation)), math.sin(math.radians(fin.elevation))
    return (fin.origin[0] + rib.span * cos - lift * sin, fin.origin[1] + rib.span * sin + lift * cos, 0.5 - s)


def fin_surfaces(fin: Fin, cell: int, body: Body, sides: int) -> list[Surface]:
    ribs = fin_ribs(fin)
    steps = 3 * (len(ribs) - 1)
    cuts = [Rib(*spline(ribs, step / steps)) for step in range(steps + 1)]
    surface = tube(cell, [[fin_point(fin, rib, k / sides) for k in range(sides)] for rib in cuts])
    surface.fin = fin
    if not fin.through:
        for index, point in enumerate(surface.positions):
            skin, outside = body.below(point)
            x, y, z = body.normal(skin)
            inner = (math.copysign(x, point[0]) if x > 1e-6 else 0.0, y, z)
            surface.normals[index] = unit(mix(inner, surface.normals[index], ramp(-FILLET, FILLET, outside)))
    single = fin.through or abs(fin.elevation) == 90
    return [surface] if single else [surface, surface.twin()]


def eye_surfaces(eye: Eye, cell: int, body: Body) -> list[Surface]:
    skin = body.flank(eye.s, eye.y)
    out = body.normal(skin)
    ahead = unit(cross(out, (0.0, 1.0, 0.0)))
    up = cross(ahead, out)
    rings = []
    for radius, height in ((0.0, 0.34), (0.35, 0.3), (0.7, 0.18), (1.0, -0.04), (0.0, -0.6)):
        center = add((skin.x, skin.y, 0.5 - skin.s), out, height * eye.radius)
        reach = radius * eye.radius
        angles = [2 * math.pi * k / 14 for k in range(14)]
        rings.append([add(add(center, up, reach * math.cos(a)), ahead, reach * math.sin(a)) for a in angles])
    surface = tube(cell, rings)
    return [surface, surface.twin()]


def mouth_surfaces(animal: Animal, jaw: Jaw, body: Body, inside_cell: int) -> list[Surface]:
    """The trunk cut along the lips into two, and the palate and the tongue that close the cut."""
    steps, sides = 3 * (len(animal.body) - 1), animal.sides
    lip, hinge, shut = 5 * sides // 16, jaw.line[-1][0], 0.97
    sections = [body.section(step / steps) for step in range(steps + 1)]

    def lips_around(section: Section) -> float:
        rise = through(jaw.line, section.s) - section.waist
        height = section.top - section.waist if rise > 0 else section.waist - section.bottom
        return min(max(math.acos(min(max(rise / max(height, 1e-9), -1), 1)) / math.pi, 0.3), shut)

    def around(section: Section, k: int) -> float:
        """Slides each ring's vertices, so that the same two lie on the lips."""
        even, usual = 1 - abs(1 - 2 * k / sides), 2 * lip / sides
        lips = usual + (lips_around(section) - usual) * ramp(hinge + 0.12, hinge + 0.02, section.s)
        return even * lips / usual if even < usual else 1 - (1 - even) * (1 - lips) / (1 - usual)

    def point(section: Section, k: int) -> Vec:
        skin = skin_at(section, around(section, k))
        return (skin.x if 2 * k <= sides else -skin.x, skin.y, 0.5 - skin.s)

    def number(ring: int, k: int) -> int:
        return 1 + (ring - 1) * sides + k if ring else 0

    def part(cell: int, triangles: list[tuple[int, int, int]], in_jaw: bool) -> Surface:
        used = sorted({corner for triangle in triangles for corner in triangle})
        new = {old: index for index, old in enumerate(used)}
        # Importers join vertices that differ only in their bones.
        drop = [(0.0, -3e-4 * in_jaw * jaw_share(jaw, whole.positions[old]), 0.0) for old in used]
        return Surface(
            cell,
            [add(whole.positions[old], down) for old, down in zip(used, drop)],
            [(0.0, 1.0 if in_jaw else -1.0, 0.0) if cell else whole.normals[old] for old in used],
            [(1.0, 0.5) if cell else whole.coordinates[old] for old in used],
            [(new[a], new[b], new[c]) for a, b, c in triangles],
            in_jaw=in_jaw,
        )

    whole = tube(0, [[point(section, k) for k in range(sides)] for section in sections])
    for ring in range(1, steps):
        for k in range(sides):
            whole.coordinates[number(ring, k)] = (ring / steps, around(sections[ring], k))
    first = next(ring for ring in range(steps) if lips_around(sections[ring + 1]) < shut)
    last = next(ring for ring in range(steps) if sections[ring].s >= hinge)
    below = {number(ring, k) for ring in range(first, last + 1) for k in range(lip, sides - lip + 1)}
    tongue = []
    for ring in range(first, last):
        a, b, c, d = (number(ring + step, k) for step, k in ((0, lip), (1, lip), (1, sides - lip), (0, sides - lip)))
        tongue += [half for half in ((a, b, c), (a, c, d)) if len(set(half)) == 3]
    return [
        part(0, [triangle for triangle in whole.triangles if not below.issuperset(triangle)], False),
        part(0, [triangle for triangle in whole.triangles if below.issuperset(triangle)], True),
        part(inside_cell, [(a, c, b) for a, b, c in tongue], False),
        part(inside_cell, tongue, True),
    ]


def jaw_share(jaw: Jaw, point: Vec) -> float:
    """How much a point of the lower jaw turns with it."""
    return ramp(jaw.line[-1][0], jaw.line[-1][0] - 0.03, 0.5 - point[2])


def tusk_surface(tusk: Tusk, cell: int) -> Surface:
    """Its rings turn as they go, so stripes painted along it become a left-handed spiral."""
    steps, sides, root = 48, 8, 0.03
    rings = []
    for step in range(steps + 1):
        t = step / steps
        radius = tusk.radius * (1 - 0.8 * t)
        angles = [2 * math.pi * (k / sides - tusk.turns * t) for k in range(sides)]
        z = 0.5 - root + (tusk.length + root) * t
        rings.append([(radius * math.cos(a), tusk.y + radius * math.sin(a), z) for a in angles])
    return tube(cell, rings)


def surfaces_of(animal: Animal, body: Body) -> list[Surface]:
    """Texture cells go to the body, the fins in order, the eye and the tusk."""
    surfaces = mouth_surfaces(animal, animal.jaw, body, len(animal.fins) + 1) if animal.jaw else [body.surface()]
    for cell, fin in enumerate(animal.fins, start=1):
        surfaces += fin_surfaces(fin, cell, body, 14 if animal.sides >= 32 else 8)
    surfaces += eye_surfaces(animal.eye, len(animal.fins) + 1, body)
    if animal.tusk:
        surfaces.append(tusk_surface(animal.tusk, len(animal.fins) + 2))
    return surfaces
