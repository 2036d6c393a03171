"""A zebrafish: an olive back, and blue and gold stripes that run on through its tail and anal fin."""

import math
from dataclasses import replace

from anatomy import Color, Eye, Fin, FinPaint, Rib, Skin
from curves import line, mix, ramp, rgb
from fish import rayed
from sardine import SARDINE

OLIVE, GOLD, BLUE, BELLY = rgb(0x6A6036), rgb(0xEBD79A), rgb(0x172A66), rgb(0xF4EFDF)
FIN = rgb(0xC9BE8C)


def paint(skin: Skin) -> Color:
    s, _, y, around = skin
    color = mix(mix(OLIVE, GOLD, ramp(0.04, 0.2, around)), BELLY, ramp(0.65, 0.9, around))
    stripes = ramp(-0.25, 0.2, math.cos((around - 0.47) * 2 * math.pi / 0.19))
    flank = ramp(0.02, 0.06, around) * ramp(0.8, 0.75, around) * ramp(0.17, 0.23, s)
    color = mix(color, BLUE, stripes * flank * (0.75 + 0.25 * ramp(0.2, 0.27, around)))
    return mix(color, OLIVE, line(s - (0.19 - 10 * y * y), 0.007) * 0.6)


def striped(count: float) -> FinPaint:
    return lambda span, chord: mix(FIN, BLUE, 0.85 * ramp(-0.2, 0.4, math.cos(span * count * 2 * math.pi)))


ZEBRAFISH = replace(
    SARDINE,
    name="zebrafish",
    meters=0.03,
    body=[
        cut._replace(top=1.12 * cut.top, bottom=1.2 * cut.bottom, half_width=1.2 * cut.half_width)
        for cut in SARDINE.body
    ],
    paint=paint,
    fins=[
        Fin(  # tail
            [
                Rib(0.000, 0.790, 0.935, 0.005),
                Rib(0.028, 0.805, 0.950, 0.004),
                Rib(0.070, 0.850, 0.995, 0.003),
                Rib(0.105, 0.915, 1.005, 0.002),
                Rib(0.118, 0.990, 0.990, 0.000),
            ],
            striped(2.4),
            elevation=90,
            through=True,
        ),
        Fin(  # dorsal fin
            [
                Rib(0.040, 0.490, 0.660, 0.003),
                Rib(0.080, 0.510, 0.675, 0.003),
                Rib(0.125, 0.560, 0.670, 0.002),
                Rib(0.150, 0.630, 0.630, 0.000),
            ],
            rayed(OLIVE, FIN),
            elevation=90,
        ),
        Fin(  # anal fin
            [
                Rib(0.020, 0.530, 0.760, 0.003),
                Rib(0.075, 0.545, 0.770, 0.003),
                Rib(0.135, 0.590, 0.720, 0.002),
                Rib(0.170, 0.660, 0.660, 0.000),
            ],
            striped(3.5),
            elevation=-90,
        ),
        Fin(  # pectoral fins
            [Rib(-0.008, 0.200, 0.240, 0.003), Rib(0.040, 0.225, 0.310, 0.002), Rib(0.085, 0.330, 0.330, 0.000)],
            rayed(BELLY, FIN),
            elevation=-25,
            origin=(0.042, -0.05),
            flap=16,
        ),
    ],
    eye=Eye(s=0.075, y=0.012, radius=0.024, iris=rgb(0xD9D6BE), pupil=0.6),
    roughness=0.35,
    metallic=0.15,
)
