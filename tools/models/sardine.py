"""A sardine: a slim body with a blue-green back, mirror flanks, a row of dark spots and a forked tail."""

import math

from anatomy import Animal, Color, Eye, Fin, Rib, Section, Skin, Stroke
from curves import line, mix, ramp, rgb, shade
from fish import rayed

BACK, TEAL, SILVER, BELLY = rgb(0x14304A), rgb(0x3A8596), rgb(0xDCE6EA), rgb(0xF6F8F8)
DARK, FIN = rgb(0x14202A), rgb(0x8599A3)


def paint(skin: Skin) -> Color:
    s, _, y, around = skin
    color = mix(BACK, TEAL, ramp(0.1, 0.28, around))
    color = mix(color, SILVER, ramp(0.26, 0.38, around))
    color = mix(color, BELLY, ramp(0.55, 0.8, around))
    color = mix(color, FIN, ramp(0.76, 0.86, s) * 0.8)
    for spot in range(7):
        away = math.hypot(s - 0.25 - 0.055 * spot, 0.25 * (around - 0.37))
        color = mix(color, DARK, line(away, 0.014 - 0.001 * spot) * 0.8)
    scales = math.sin(s * 170 + around * 40) * math.sin(s * 170 - around * 40)
    color = shade(color, 0.97 + 0.03 * scales * ramp(0.19, 0.25, s))
    gill = s - (0.205 - 10 * (y + 0.005) ** 2)
    color = mix(color, DARK, line(gill, 0.006) * ramp(0.2, 0.32, around) * 0.35)
    return mix(color, DARK, line(y + 0.3 * s - 0.002, 0.004) * ramp(0.062, 0.045, s) * 0.6)


SARDINE = Animal(
    name="sardine",
    meters=0.2,
    body=[
        Section(0.000, 0.000, 0.000, 0.000, 0.000),
        Section(0.000, 0.007, -0.009, 0.007, 0.000),
        Section(0.035, 0.026, -0.030, 0.019, 0.000),
        Section(0.110, 0.053, -0.060, 0.034, 0.000),
        Section(0.230, 0.075, -0.084, 0.046, 0.002),
        Section(0.390, 0.086, -0.096, 0.049, 0.002),
        Section(0.550, 0.074, -0.081, 0.040, 0.000),
        Section(0.700, 0.047, -0.049, 0.025, 0.000),
        Section(0.800, 0.024, -0.024, 0.012, 0.000),
        Section(0.850, 0.026, -0.026, 0.008, 0.000),
        Section(0.890, 0.000, 0.000, 0.000, 0.000),
    ],
    paint=paint,
    fins=[
        Fin(  # tail
            [
                Rib(0.000, 0.800, 0.895, 0.005),
                Rib(0.022, 0.820, 0.915, 0.004),
                Rib(0.060, 0.865, 0.960, 0.003),
                Rib(0.095, 0.935, 0.990, 0.002),
                Rib(0.115, 1.000, 1.000, 0.000),
            ],
            rayed(FIN, BACK),
            elevation=90,
            through=True,
        ),
        Fin(  # dorsal fin
            [
                Rib(0.050, 0.350, 0.520, 0.003),
                Rib(0.085, 0.370, 0.510, 0.003),
                Rib(0.120, 0.405, 0.470, 0.002),
                Rib(0.145, 0.450, 0.450, 0.000),
            ],
            rayed(BACK, FIN),
            elevation=90,
        ),
        Fin(  # anal fin
            [Rib(0.010, 0.630, 0.790, 0.003), Rib(0.050, 0.635, 0.760, 0.003), Rib(0.088, 0.680, 0.680, 0.000)],
            rayed(BELLY, FIN),
            elevation=-90,
        ),
        Fin(  # pectoral fins
            [Rib(-0.008, 0.205, 0.240, 0.003), Rib(0.020, 0.225, 0.285, 0.002), Rib(0.050, 0.320, 0.320, 0.000)],
            rayed(SILVER, FIN),
            elevation=-42,
            origin=(0.034, -0.045),
            flap=10,
        ),
    ],
    eye=Eye(s=0.075, y=0.011, radius=0.017, iris=rgb(0xDDE0D2), pupil=0.6),
    stroke=Stroke(seconds=0.26, sideways=True, head=0.014, tail=0.11, wavelength=1.0),
    roughness=0.2,
    metallic=1.0,
    sides=18,
)
