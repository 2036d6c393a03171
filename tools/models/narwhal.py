"""A male narwhal: spiral tusk, round head, no dorsal fin, upturned flippers, convex flukes and a mottled back."""

import math

from anatomy import Animal, Color, Eye, Fin, Rib, Section, Skin, Stroke, Tusk
from curves import line, mix, noise, ramp, rgb, shade, through

DARK, GRAY, BELLY = rgb(0x343A42), rgb(0x9BA1A4), rgb(0xF0EEE8)
EYE = Eye(s=0.088, y=-0.014, radius=0.0055, iris=rgb(0x241D19), pupil=0.65)
MOUTH = [(0.0, -0.033), (0.03, -0.036), (0.06, -0.028)]


def paint(skin: Skin) -> Color:
    s, x, y, around = skin
    darkness = ramp(0.85, 0.0, around) + 0.3 * ramp(0.16, 0.03, s) + 0.4 * ramp(0.8, 0.95, s)
    arc = around * math.pi * max(math.hypot(x, y), 0.05)
    along = s - 0.6 * max(0.05 - math.hypot(x, y + 0.01), 0.0) * ramp(0.1, 0.05, s)
    mottle = 0.55 * noise(along * 75, arc * 90) + 0.45 * noise(along * 150, arc * 170)
    color = mix(BELLY, GRAY, ramp(0.1, 0.8, darkness))
    color = mix(color, DARK, ramp(0.15, -0.13, mottle - 0.1 - 0.58 * darkness) * min(0.95, 0.3 + 0.7 * darkness))
    if s < 0.14:
        color = mix(color, BELLY, line(math.hypot(s - EYE.s, y - EYE.y), 0.018) * 0.5)
        color = mix(color, shade(DARK, 0.5), line(y - through(MOUTH, s), 0.0028) * ramp(0.066, 0.055, s))
    return color


def paint_fin(span: float, chord: float) -> Color:
    edge = max(ramp(0.5, 1.0, span), ramp(0.25, 0.5, abs(chord - 0.5)))
    return mix(mix(GRAY, DARK, 0.45 + 0.5 * noise(span * 14, chord * 8)), DARK, edge)


NARWHAL = Animal(
    name="narwhal",
    meters=4.5,
    body=[
        Section(0.000, -0.010, -0.010, 0.000, -0.010),
        Section(-0.001, 0.010, -0.031, 0.019, -0.010),
        Section(0.016, 0.039, -0.049, 0.040, -0.009),
        Section(0.060, 0.063, -0.064, 0.058, -0.006),
        Section(0.125, 0.071, -0.075, 0.069, -0.004),
        Section(0.210, 0.091, -0.093, 0.087, -0.002),
        Section(0.330, 0.105, -0.107, 0.099, 0.000),
        Section(0.460, 0.103, -0.102, 0.094, 0.000),
        Section(0.590, 0.085, -0.081, 0.072, 0.000),
        Section(0.710, 0.057, -0.054, 0.043, 0.000),
        Section(0.810, 0.035, -0.034, 0.022, 0.000),
        Section(0.880, 0.020, -0.020, 0.015, 0.000),
        Section(0.930, 0.009, -0.009, 0.011, 0.000),
        Section(0.968, 0.000, 0.000, 0.000, 0.000),
    ],
    paint=paint,
    fins=[
        Fin(  # flippers
            [
                Rib(-0.015, 0.180, 0.245, 0.011),
                Rib(0.015, 0.188, 0.236, 0.009),
                Rib(0.045, 0.194, 0.264, 0.007),
                Rib(0.080, 0.218, 0.276, 0.005),
                Rib(0.100, 0.252, 0.280, 0.003),
                Rib(0.102, 0.272, 0.272, 0.000),
            ],
            paint_fin,
            elevation=-38,
            origin=(0.062, -0.048),
            curl=2.8,
            flap=8,
        ),
        Fin(  # flukes
            [
                Rib(0.000, 0.868, 0.950, 0.009),
                Rib(0.008, 0.880, 0.985, 0.009),
                Rib(0.035, 0.904, 1.006, 0.007),
                Rib(0.080, 0.912, 0.994, 0.005),
                Rib(0.118, 0.910, 0.958, 0.003),
                Rib(0.136, 0.908, 0.926, 0.0015),
                Rib(0.138, 0.912, 0.912, 0.000),
            ],
            paint_fin,
            elevation=0,
            through=True,
        ),
    ],
    eye=EYE,
    tusk=Tusk(length=0.42, radius=0.0105, y=-0.015, turns=4.5, ridge=rgb(0xF6EFD9), groove=rgb(0xAE9F7C)),
    stroke=Stroke(seconds=1.4, sideways=False, head=0.005, tail=0.09, wavelength=1.35),
    roughness=0.4,
)
