"""A bottlenose dolphin: short beak, melon, sickle dorsal fin, notched flukes and a dark cape."""

import math

from anatomy import Animal, Color, Eye, Fin, Jaw, Rib, Section, Skin, Stroke
from curves import line, mix, noise, ramp, rgb, shade, through

CAPE, FLANK, BELLY, CREASE = rgb(0x4B5864), rgb(0x98A3AC), rgb(0xF1EDEA), rgb(0x232A31)
EYE = Eye(s=0.128, y=-0.007, radius=0.0062, iris=rgb(0x2A2019), pupil=0.6)

# Where the colors meet, as `around` along the body, and the height of the mouth.
CAPE_EDGE = [(0.055, 0.1), (0.1, 0.24), (0.2, 0.28), (0.36, 0.39), (0.5, 0.4), (0.64, 0.3), (0.8, 0.42), (0.92, 0.9)]
BELLY_EDGE = [(0.0, 0.56), (0.1, 0.58), (0.2, 0.66), (0.34, 0.66), (0.52, 0.68), (0.66, 0.8), (0.8, 1.15)]
MOUTH = [(0.0, -0.0245), (0.03, -0.0275), (0.06, -0.0285), (0.09, -0.0255), (0.112, -0.0185)]


def paint(skin: Skin) -> Color:
    s, x, y, around = skin
    color = mix(CAPE, FLANK, ramp(-0.09, 0.11, around - through(CAPE_EDGE, s)))
    color = mix(color, BELLY, ramp(-0.09, 0.08, around - through(BELLY_EDGE, s)))
    if s < 0.26:
        above_mouth = y - through(MOUTH, s)
        beak = ramp(0.1, 0.05, s)
        color = mix(color, mix(FLANK, CAPE, 0.5 * ramp(0.07, 0.03, s)), beak * ramp(0, 0.001, above_mouth) * 0.8)
        color = mix(color, BELLY, ramp(0.125, 0.09, s) * ramp(0, -0.004, above_mouth) * 0.8)
        color = mix(color, CREASE, line(above_mouth, 0.0021) * ramp(0.116, 0.106, s) * 0.9)
        to_flipper = y - through([(EYE.s, EYE.y), (0.18, -0.026), (0.235, -0.047)], s)
        color = mix(color, CAPE, line(to_flipper, 0.011) * ramp(0.12, 0.14, s) * ramp(0.26, 0.22, s) * 0.3)
        color = mix(color, CAPE, line(math.hypot((s - EYE.s) * 0.6, y - EYE.y), 0.015) * 0.85)
        if around < 0.2:
            color = mix(color, CREASE, line(math.hypot((s - 0.15 + 30 * x * x) * 2, x), 0.012))
    return shade(color, 0.975 + 0.05 * noise(s * 24, around * 16))


def paint_fin(span: float, chord: float) -> Color:
    return shade(CAPE, 1.04 - 0.2 * span + 0.1 * chord)


DOLPHIN = Animal(
    name="dolphin",
    meters=2.4,
    body=[
        Section(0.000, -0.026, -0.026, 0.000, -0.026),
        Section(0.000, -0.018, -0.036, 0.008, -0.026),
        Section(0.012, -0.015, -0.040, 0.013, -0.026),
        Section(0.034, -0.011, -0.043, 0.017, -0.026),
        Section(0.051, -0.009, -0.045, 0.020, -0.026),
        Section(0.055, -0.008, -0.046, 0.022, -0.025),
        Section(0.056, 0.010, -0.046, 0.024, -0.023),
        Section(0.067, 0.033, -0.048, 0.033, -0.019),
        Section(0.100, 0.053, -0.056, 0.048, -0.013),
        Section(0.150, 0.068, -0.069, 0.063, -0.007),
        Section(0.230, 0.086, -0.087, 0.079, -0.003),
        Section(0.340, 0.100, -0.100, 0.090, 0.000),
        Section(0.460, 0.098, -0.095, 0.085, 0.000),
        Section(0.580, 0.079, -0.076, 0.064, 0.000),
        Section(0.700, 0.055, -0.053, 0.040, 0.000),
        Section(0.800, 0.041, -0.041, 0.023, 0.000),
        Section(0.870, 0.027, -0.027, 0.018, 0.000),
        Section(0.920, 0.013, -0.013, 0.014, 0.000),
        Section(0.962, 0.000, 0.000, 0.000, 0.000),
    ],
    paint=paint,
    fins=[
        Fin(  # dorsal fin
            [
                Rib(0.050, 0.320, 0.680, 0.022),
                Rib(0.084, 0.365, 0.570, 0.018),
                Rib(0.108, 0.415, 0.536, 0.011),
                Rib(0.145, 0.452, 0.532, 0.007),
                Rib(0.176, 0.500, 0.550, 0.004),
                Rib(0.187, 0.545, 0.568, 0.002),
                Rib(0.187, 0.566, 0.566, 0.000),
            ],
            paint_fin,
            elevation=90,
        ),
        Fin(  # flippers
            [
                Rib(-0.015, 0.205, 0.280, 0.012),
                Rib(0.015, 0.210, 0.272, 0.010),
                Rib(0.045, 0.222, 0.308, 0.008),
                Rib(0.082, 0.252, 0.320, 0.005),
                Rib(0.110, 0.294, 0.336, 0.003),
                Rib(0.122, 0.332, 0.348, 0.002),
                Rib(0.123, 0.346, 0.346, 0.000),
            ],
            paint_fin,
            elevation=-36,
            origin=(0.054, -0.047),
            curl=0.6,
            tilt=-0.08,
            flap=6,
        ),
        Fin(  # flukes
            [
                Rib(0.000, 0.858, 0.950, 0.009),
                Rib(0.008, 0.868, 0.976, 0.009),
                Rib(0.035, 0.884, 0.988, 0.008),
                Rib(0.080, 0.906, 0.980, 0.005),
                Rib(0.120, 0.944, 0.986, 0.003),
                Rib(0.139, 0.985, 1.001, 0.0015),
                Rib(0.141, 1.000, 1.000, 0.000),
            ],
            paint_fin,
            elevation=0,
            curl=-0.35,
            through=True,
        ),
    ],
    eye=EYE,
    stroke=Stroke(seconds=0.85, sideways=False, head=0.011, tail=0.105, wavelength=1.3),
    roughness=0.3,
    jaw=Jaw(MOUTH, rgb(0xB9686C)),
)
