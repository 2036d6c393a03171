// The surface from under water: the sky through facets that face the eye, and a mirror of the deep elsewhere.
VARYING vec3 ray;
VARYING vec3 roughClarity;
VARYING vec3 roughWater;

#include "water.glsl"
#include "waves.glsl"
#include "ice.glsl"

vec3 wavesFromBelow(vec3 direction, vec2 place, float footprint, vec3 open)
{
    float grazing = direction.y;
    vec2 slope = waveSlope(place * 1.5, footprint * 1.5) * waves;
#if WATER_QUALITY > 0
    // Wavelets break up what would be soft blots near the eye.
    vec2 drift = slope * 0.03 + waterTime * vec2(-0.05, 0.03);
    slope += (textureLod(waterNoise, place * vec2(0.3, 0.5) + drift, log2(max(footprint * 180.0, 1.0))).ab - 0.5) * 0.55 * waves;
#endif
    vec3 normal = normalize(vec3(slope.x, 1.7, slope.y));

    float facing = dot(direction, normal);
    // Snell's window ends 49 degrees from the normal. It is drawn wider, to show in level views.
    float window = 0.5 * smoothstep(0.36, 0.8, facing) + 0.5 * smoothstep(0.6, 0.66, facing);
    float toward = max(dot(normalize(direction - vec3(slope.x, 0.0, slope.y) * 0.45), waterSun), 0.0);
    toward *= toward;
    toward *= toward;
    toward *= toward;
    vec3 mirror = open * (0.8 + 0.7 * facing) + vec3(0.01, 0.05, 0.05) * waterAmbient * smoothstep(0.1, 0.4, facing);
    // A low sun gilds the surface more than it does what lies under it.
    vec3 beam = waterBeam * vec3(max(2.0 * waterBeam.r / waterBeam.g - 1.0, 1.0), 1.0, min(waterBeam.b / waterBeam.r, 1.0));
    float core = toward * toward * toward;
    vec3 sky = vec3(0.14, 0.55, 0.8) * waterAmbient + vec3(0.65, 0.9, 1.05) * beam * (0.5 * toward + 5.5 * core * core);
    // Crests that tilt hardest toward the eye catch the light.
    float tilt = facing - grazing * 0.93;
    float crest = 0.3 * smoothstep(0.08, 0.25, tilt) + 0.7 * smoothstep(0.22, 0.3, tilt);
    return mix(mirror, sky, window) + vec3(0.55, 1.0, 1.3) * beam * crest * crest * (0.3 + 1.2 * grazing + 2.5 * toward);
}

// Floes glow where they are thin, and the day pours in between them.
vec3 iceFromBelow(vec3 direction, vec2 place, float footprint)
{
    vec3 ice = iceAt(place, footprint);
    // Where the ray has met a floe's underside but would have come up in open water, it sees the floe's edge.
    vec3 keel = iceAt(place - direction.xz * (0.55 / max(direction.y, 0.12)), footprint);
    // Its hummocks are lit from the side.
    float relief = textureLod(waterNoise, place * 0.043 + 0.004, log2(max(footprint * 30.0, 1.0))).g - ice.y;
    float thin = exp(-3.2 * ice.z - 1.1 * keel.x + 1.6 * (ice.y - 0.5)) * (1.0 + 2.2 * relief);
    vec3 under = vec3(0.004, 0.035, 0.075) + vec3(0.4, 1.45, 2.0) * thin;
    vec3 edge = vec3(0.2, 0.75, 0.95) * (0.3 + 1.2 * ice.y);
    vec3 lead = mix(vec3(1.6, 2.2, 2.5), edge, smoothstep(0.0, 0.09, ice.x));
    return mix(lead, under, smoothstep(0.0, 0.16, keel.x)) * waterAmbient;
}

void MAIN()
{
    vec3 direction = normalize(ray);
    direction.y = max(direction.y, 1e-4);
    // From the surface itself, it is seen as from a little below.
    float range = max(-waterEye.y, 0.9) / direction.y;
    vec3 position = waterEye + direction * range;
    float footprint = range * waterPixelAngle * inversesqrt(direction.y);
#if WATER_QUALITY > 0
    vec3 open = waterColor(direction);
    vec3 clarity = waterClarity(vec3(position.x, min(position.y, -0.01), position.z));
#else
    vec3 open = roughWater;
    vec3 clarity = roughClarity;
#endif
#ifdef SCENERY_ICE
    vec3 color = iceFromBelow(direction, position.xz, footprint);
#else
    vec3 color = wavesFromBelow(direction, position.xz, footprint, open);
#endif
#ifdef SCENERY_OPEN_SEA
    // Toward the horizon it gives way to plain blue, against which a school stands out.
    clarity *= smoothstep(0.0, 0.5, direction.y);
#endif
    FRAGCOLOR = waterEncode(mix(open, color, clarity));
}
