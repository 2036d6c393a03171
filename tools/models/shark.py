"""A blacktip reef shark: blunt snout, five gill slits, a long upper tail lobe and black tips on its fins."""

from anatomy import Animal, Color, Eye, Fin, FinPaint, Jaw, Rib, Section, Skin, Stroke
from curves import line, mix, noise, ramp, rgb, shade, through

BACK, FLANK, BELLY, INK = rgb(0x6A675C), rgb(0x9C988A), rgb(0xF3F0E8), rgb(0x15171A)

# Where the colors meet, as `around` along the body.
BELLY_EDGE = [(0.0, 0.52), (0.1, 0.56), (0.22, 0.62), (0.36, 0.68), (0.5, 0.66), (0.66, 0.62), (0.8, 0.75)]
PALE_BAND = [(0.3, 0.52), (0.42, 0.55), (0.54, 0.62)]
MOUTH = [(0.03, -0.026), (0.08, -0.024), (0.13, -0.018)]


def paint(skin: Skin) -> Color:
    s, _, y, around = skin
    color = mix(BACK, FLANK, ramp(0.2, 0.55, around))
    color = mix(color, BELLY, ramp(-0.03, 0.04, around - through(BELLY_EDGE, s)))
    color = mix(color, BELLY, line(around - through(PALE_BAND, s), 0.045) * ramp(0.3, 0.4, s) * ramp(0.6, 0.5, s) * 0.7)
    for slit in range(5):
        bowed = s - (0.158 + 0.0135 * slit + 0.22 * (around - 0.53) ** 2)
        color = mix(color, INK, line(bowed, 0.0034) * ramp(0.13, 0.09, abs(around - 0.53)) * 0.7)
    color = mix(color, INK, line(y - through(MOUTH, s), 0.003) * ramp(0.13, 0.115, s) * 0.85)
    return shade(color, 0.97 + 0.06 * noise(s * 40, around * 22))


def tipped(black_from: float) -> FinPaint:
    def paint_fin(span: float, chord: float) -> Color:
        color = mix(BACK, FLANK, 0.25 * chord + line(span - black_from + 0.08, 0.1))
        return mix(color, INK, ramp(black_from - 0.03, black_from + 0.03, span + 0.06 * (chord - 0.5)))

    return paint_fin


SHARK = Animal(
    name="shark",
    meters=1.8,
    body=[
        Section(0.000, -0.006, -0.006, 0.000, -0.006),
        Section(0.000, -0.002, -0.011, 0.012, -0.006),
        Section(0.022, 0.011, -0.020, 0.030, -0.006),
        Section(0.070, 0.029, -0.034, 0.047, -0.006),
        Section(0.140, 0.049, -0.050, 0.057, -0.006),
        Section(0.230, 0.068, -0.064, 0.064, -0.005),
        Section(0.330, 0.076, -0.068, 0.064, -0.003),
        Section(0.450, 0.064, -0.059, 0.053, 0.000),
        Section(0.570, 0.044, -0.041, 0.036, 0.000),
        Section(0.680, 0.027, -0.024, 0.022, 0.001),
        Section(0.765, 0.017, -0.013, 0.014, 0.002),
        Section(0.820, 0.028, -0.004, 0.010, 0.012),
        Section(0.880, 0.042, 0.042, 0.000, 0.042),
    ],
    paint=paint,
    fins=[
        Fin(  # first dorsal fin
            [
                Rib(0.045, 0.265, 0.470, 0.012),
                Rib(0.074, 0.295, 0.445, 0.010),
                Rib(0.090, 0.312, 0.398, 0.007),
                Rib(0.130, 0.340, 0.392, 0.005),
                Rib(0.166, 0.376, 0.404, 0.002),
                Rib(0.176, 0.402, 0.402, 0.000),
            ],
            tipped(0.8),
            elevation=90,
        ),
        Fin(  # second dorsal fin
            [
                Rib(0.015, 0.610, 0.715, 0.005),
                Rib(0.036, 0.630, 0.690, 0.004),
                Rib(0.056, 0.654, 0.676, 0.002),
                Rib(0.067, 0.678, 0.678, 0.000),
            ],
            tipped(0.82),
            elevation=90,
        ),
        Fin(  # the tail's upper lobe
            [
                Rib(-0.004, 0.750, 0.850, 0.007),
                Rib(0.020, 0.780, 0.868, 0.008),
                Rib(0.060, 0.842, 0.915, 0.006),
                Rib(0.094, 0.905, 0.950, 0.004),
                Rib(0.104, 0.925, 0.990, 0.003),
                Rib(0.128, 0.975, 1.000, 0.002),
                Rib(0.136, 1.000, 1.000, 0.000),
            ],
            tipped(0.88),
            elevation=90,
        ),
        Fin(  # its lower lobe
            [
                Rib(-0.018, 0.760, 0.870, 0.006),
                Rib(0.012, 0.772, 0.850, 0.006),
                Rib(0.046, 0.802, 0.852, 0.004),
                Rib(0.074, 0.842, 0.868, 0.002),
                Rib(0.083, 0.870, 0.870, 0.000),
            ],
            tipped(0.62),
            elevation=-90,
        ),
        Fin(  # anal fin
            [
                Rib(0.012, 0.620, 0.715, 0.005),
                Rib(0.032, 0.638, 0.690, 0.004),
                Rib(0.050, 0.662, 0.684, 0.002),
                Rib(0.059, 0.690, 0.690, 0.000),
            ],
            tipped(0.8),
            elevation=-90,
        ),
        Fin(  # pectoral fins
            [
                Rib(-0.015, 0.200, 0.300, 0.010),
                Rib(0.015, 0.208, 0.312, 0.008),
                Rib(0.050, 0.228, 0.300, 0.006),
                Rib(0.100, 0.268, 0.316, 0.004),
                Rib(0.138, 0.316, 0.340, 0.002),
                Rib(0.148, 0.344, 0.344, 0.000),
            ],
            tipped(0.8),
            elevation=-28,
            origin=(0.048, -0.038),
            tilt=-0.06,
            flap=2,
        ),
        Fin(  # pelvic fins
            [
                Rib(-0.010, 0.480, 0.570, 0.005),
                Rib(0.012, 0.495, 0.566, 0.004),
                Rib(0.036, 0.524, 0.554, 0.002),
                Rib(0.048, 0.556, 0.556, 0.000),
            ],
            tipped(0.8),
            elevation=-48,
            origin=(0.022, -0.042),
        ),
    ],
    eye=Eye(s=0.066, y=0.002, radius=0.0064, iris=rgb(0xB9B48E), pupil=0.45),
    stroke=Stroke(seconds=1.1, sideways=True, head=0.014, tail=0.11, wavelength=1.1),
    roughness=0.5,
    jaw=Jaw(MOUTH, rgb(0xA3585A)),
)
