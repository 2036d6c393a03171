"""A schooling jack: silver flanks, a barred blue back, a yellow stripe and a forked yellow tail."""

import math

from anatomy import Animal, Color, Eye, Fin, FinPaint, Rib, Section, Skin, Stroke
from curves import line, mix, noise, ramp, rgb, shade, through

BACK, BLUE, SILVER, BELLY = rgb(0x1F4668), rgb(0x4C93B8), rgb(0xC9D9E0), rgb(0xF6F7F4)
YELLOW, DARK = rgb(0xF0C63A), rgb(0x1B2833)
STRIPE = [(0.1, 0.43), (0.3, 0.39), (0.55, 0.43), (0.8, 0.5)]


def paint(skin: Skin) -> Color:
    s, _, y, around = skin
    trunk = ramp(0.19, 0.25, s)
    color = mix(BACK, BLUE, ramp(0.1, 0.3, around))
    bars = ramp(0.1, 0.9, math.sin(s * 135 + around * 9 + 5 * noise(s * 22, around * 13)))
    color = mix(color, BACK, bars * trunk * 0.55)
    color = mix(color, SILVER, ramp(0.29, 0.45, around))
    color = mix(color, BELLY, ramp(0.55, 0.8, around))
    color = mix(color, YELLOW, line(around - through(STRIPE, s), 0.035 + 0.06 * s) * ramp(0.14, 0.3, s) * 0.85)
    color = mix(color, YELLOW, ramp(0.72, 0.83, s) * 0.9)
    scales = math.sin(s * 190 + around * 60) * math.sin(s * 190 - around * 60)
    color = shade(color, 0.98 + 0.02 * scales * trunk)

    gill = s - (0.225 - 7 * (y + 0.005) ** 2)
    color = mix(color, DARK, line(gill, 0.007) * ramp(0.2, 0.32, around) * 0.38)
    color = mix(color, DARK, line(math.hypot(s - 0.213, y - 0.036), 0.018) * 0.8)
    return mix(color, DARK, line(y + 0.002 + 0.15 * s + 4 * s * s, 0.004) * ramp(0.062, 0.045, s) * 0.7)


def rayed(root: Color, tip: Color) -> FinPaint:
    return lambda span, chord: shade(mix(root, tip, ramp(0.2, 1, span)), 0.93 + 0.07 * math.sin(chord * 38))


FISH = Animal(
    name="fish",
    meters=0.3,
    body=[
        Section(0.000, -0.004, -0.004, 0.000, -0.004),
        Section(0.000, 0.006, -0.015, 0.009, -0.004),
        Section(0.033, 0.038, -0.040, 0.025, -0.003),
        Section(0.110, 0.080, -0.077, 0.043, 0.000),
        Section(0.230, 0.117, -0.111, 0.058, 0.002),
        Section(0.380, 0.132, -0.130, 0.061, 0.002),
        Section(0.530, 0.109, -0.109, 0.049, 0.000),
        Section(0.670, 0.058, -0.058, 0.028, 0.000),
        Section(0.765, 0.020, -0.020, 0.013, 0.000),
        Section(0.820, 0.023, -0.023, 0.009, 0.000),
        Section(0.865, 0.000, 0.000, 0.000, 0.000),
    ],
    paint=paint,
    fins=[
        Fin(  # tail
            [
                Rib(0.000, 0.770, 0.868, 0.006),
                Rib(0.025, 0.792, 0.895, 0.005),
                Rib(0.080, 0.845, 0.945, 0.004),
                Rib(0.135, 0.925, 0.985, 0.002),
                Rib(0.162, 1.000, 1.000, 0.000),
            ],
            rayed(YELLOW, rgb(0xD9A521)),
            elevation=90,
            through=True,
        ),
        Fin(  # first dorsal fin
            [
                Rib(0.080, 0.230, 0.470, 0.004),
                Rib(0.122, 0.270, 0.470, 0.004),
                Rib(0.168, 0.335, 0.435, 0.003),
                Rib(0.196, 0.435, 0.435, 0.000),
            ],
            rayed(BACK, BLUE),
            elevation=90,
        ),
        Fin(  # second dorsal fin
            [
                Rib(0.010, 0.450, 0.790, 0.004),
                Rib(0.050, 0.450, 0.740, 0.004),
                Rib(0.112, 0.480, 0.600, 0.003),
                Rib(0.160, 0.620, 0.620, 0.000),
            ],
            rayed(BLUE, YELLOW),
            elevation=90,
        ),
        Fin(  # anal fin
            [
                Rib(0.010, 0.490, 0.790, 0.004),
                Rib(0.050, 0.490, 0.740, 0.004),
                Rib(0.105, 0.520, 0.620, 0.003),
                Rib(0.148, 0.645, 0.645, 0.000),
            ],
            rayed(BELLY, YELLOW),
            elevation=-90,
        ),
        Fin(  # pectoral fins
            [
                Rib(-0.008, 0.232, 0.268, 0.003),
                Rib(0.012, 0.240, 0.290, 0.003),
                Rib(0.045, 0.270, 0.360, 0.002),
                Rib(0.075, 0.400, 0.400, 0.000),
            ],
            rayed(SILVER, rgb(0xE3D58E)),
            elevation=-42,
            origin=(0.051, -0.025),
            flap=12,
        ),
        Fin(  # pelvic fins
            [
                Rib(-0.010, 0.285, 0.335, 0.003),
                Rib(0.015, 0.298, 0.365, 0.003),
                Rib(0.055, 0.385, 0.385, 0.000),
            ],
            rayed(BELLY, SILVER),
            elevation=-66,
            origin=(0.017, -0.108),
        ),
    ],
    eye=Eye(s=0.095, y=0.016, radius=0.021, iris=rgb(0xE8E2C4), pupil=0.6),
    stroke=Stroke(seconds=0.3, sideways=True, head=0.014, tail=0.115, wavelength=1.05),
    roughness=0.25,
    metallic=0.8,
    sides=20,
)
