"""A West Indian manatee: blunt muzzle, folded neck, barrel body, nailed flippers and a round paddle."""

import math

from anatomy import Animal, Color, Eye, Fin, Rib, Section, Skin, Stroke
from curves import line, mix, noise, ramp, rgb, shade

BACK, BELLY, MUZZLE, ALGAE, CREASE = rgb(0x645D56), rgb(0xDCD2C4), rgb(0xA69C92), rgb(0x535C3C), rgb(0x35312E)
EYE = Eye(s=0.084, y=0.008, radius=0.0052, iris=rgb(0x1E1A18), pupil=0.7)
FOLDS = (0.052, 0.137, 0.172, 0.715, 0.745)


def paint(skin: Skin) -> Color:
    s, x, y, around = skin
    blotches, grain = noise(s * 22, around * 9), noise(s * 130, around * 52)
    color = mix(BACK, BELLY, ramp(0.25, 0.85, around + 0.16 * (blotches - 0.5)))
    mossy = ramp(0.36, 0.1, around) * ramp(0.16, 0.3, s) * ramp(0.45, 0.8, 0.75 * blotches + 0.25 * grain)
    color = mix(color, ALGAE, 0.6 * mossy)
    color = mix(color, MUZZLE, ramp(0.06, 0.02, s) * 0.8)
    wavy = s + 0.006 * (blotches - 0.5) + 0.004 * math.sin(around * 9)
    color = mix(color, CREASE, 0.36 * noise(s * 30, around * 6) * line(min(abs(wavy - fold) for fold in FOLDS), 0.008))
    if s < 0.1:
        color = mix(color, CREASE, line(math.hypot(s - EYE.s, y - EYE.y), 0.015) * 0.5)
        color = mix(color, CREASE, line(math.hypot(s - 0.011, x - 0.014, y - 0.008), 0.0085))  # nostril
        mouth = y + 0.06 - 0.22 * s - 0.009 * line(x, 0.018)
        color = mix(color, CREASE, line(mouth, 0.003) * ramp(0.062, 0.048, s) * 0.8)
        whiskers = ramp(0.6, 0.95, math.sin(x * 900) * math.sin(y * 900))
        color = mix(color, CREASE, whiskers * ramp(0.016, 0.006, s) * ramp(0.0, -0.008, y) * 0.45)
    return shade(color, 0.94 + 0.12 * grain)


def paint_flipper(span: float, chord: float) -> Color:
    nails = line(span - 0.93, 0.045) * ramp(0.2, 0.7, math.sin(chord * 21)) * ramp(0.85, 0.75, chord)
    color = mix(mix(BACK, BELLY, 0.22), CREASE, 0.3 * max(line(span - 0.3, 0.03), line(span - 0.42, 0.03)))
    return shade(mix(color, rgb(0xDDD5C5), nails), 0.94 + 0.12 * noise(span * 16, chord * 9))


MANATEE = Animal(
    name="manatee",
    meters=3.0,
    body=[
        Section(0.002, -0.030, -0.030, 0.000, -0.030),
        Section(-0.002, -0.010, -0.054, 0.026, -0.033),
        Section(0.003, 0.012, -0.076, 0.050, -0.038),
        Section(0.030, 0.025, -0.080, 0.057, -0.037),
        Section(0.052, 0.032, -0.071, 0.052, -0.027),
        Section(0.074, 0.053, -0.077, 0.064, -0.019),
        Section(0.116, 0.074, -0.089, 0.081, -0.012),
        Section(0.138, 0.075, -0.087, 0.080, -0.009),
        Section(0.156, 0.090, -0.103, 0.097, -0.008),
        Section(0.174, 0.092, -0.102, 0.097, -0.007),
        Section(0.200, 0.108, -0.117, 0.115, -0.006),
        Section(0.280, 0.128, -0.135, 0.139, -0.006),
        Section(0.410, 0.142, -0.153, 0.157, -0.006),
        Section(0.540, 0.123, -0.133, 0.141, -0.005),
        Section(0.650, 0.080, -0.083, 0.101, -0.002),
        Section(0.720, 0.047, -0.047, 0.064, 0.000),
        Section(0.755, 0.034, -0.033, 0.064, 0.000),
        Section(0.800, 0.023, -0.021, 0.112, 0.000),
        Section(0.875, 0.014, -0.012, 0.146, 0.000),
        Section(0.955, 0.008, -0.007, 0.120, 0.000),
        Section(1.000, 0.004, -0.004, 0.050, 0.000),
        Section(1.002, 0.000, 0.000, 0.000, 0.000),
    ],
    paint=paint,
    fins=[
        Fin(  # flippers
            [
                Rib(-0.030, 0.190, 0.285, 0.026),
                Rib(0.015, 0.202, 0.270, 0.021),
                Rib(0.055, 0.218, 0.272, 0.015),
                Rib(0.100, 0.204, 0.280, 0.012),
                Rib(0.145, 0.200, 0.268, 0.008),
                Rib(0.168, 0.210, 0.240, 0.005),
                Rib(0.170, 0.222, 0.222, 0.000),
            ],
            paint_flipper,
            elevation=-30,
            origin=(0.096, -0.066),
            curl=-1.5,
            flap=12,
        ),
    ],
    eye=EYE,
    stroke=Stroke(seconds=2.0, sideways=False, head=0.007, tail=0.095, wavelength=1.35),
    roughness=0.75,
)
