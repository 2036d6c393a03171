// The surface from the air: the mirrored sky, laid over what is under water.
VARYING vec3 ray;

#include "water.glsl"
#include "sky.glsl"
#include "waves.glsl"
#include "ice.glsl"
#include "lens.glsl"

void MAIN()
{
    vec3 direction = normalize(ray);
    float grazing = max(-direction.y, 1e-4);
    // From the surface itself, the waves are seen as from a little above it.
    float range = max(waterEye.y, 0.9) / grazing;
    float footprint = range * waterPixelAngle * inversesqrt(grazing);
    vec2 place = waterEye.xz + direction.xz * range;
#ifdef SCENERY_ICE
    vec3 ice = iceAt(place, footprint);
#endif
    // A slow warp hides that the waves repeat.
    place += 9.0 * sin(mat2(0.031, 0.047, -0.053, 0.023) * place);
    vec2 slope = waveSlope(place, footprint) * waves;
    vec3 normal = normalize(vec3(slope.x, 3.4, slope.y));
    vec3 mirrored = reflect(direction, normal);
    mirrored.y = abs(mirrored.y);
    float fresnel = 0.03 + 0.8 * pow(1.0 - clamp(-dot(direction, normal), 0.0, 1.0), 5.0);
    vec3 sky = skyColor(mirrored);
    float cover = clamp(fresnel + 0.06 * max(sky.r - 1.0, 0.0), 0.0, 1.0);
    vec4 color = waterEncode(sky * vec3(0.8, 1.0, 0.95)) * cover;
#ifdef SCENERY_ICE
    // It is drawn thin enough to show what swims under it.
    vec3 snow = mix(vec3(0.35, 0.62, 0.75), vec3(0.85, 0.92, 1.0), smoothstep(0.0, 0.3, ice.x)) * (0.7 + 0.5 * ice.y);
    float thin = smoothstep(0.1, 0.5, grazing);
    snow *= mix(vec3(1.0), vec3(0.3, 0.7, 0.95), thin);
    color = mix(color, waterEncode(snow * waterAmbient) * (1.0 - 0.68 * thin), smoothstep(0.0, 0.04, ice.x));
#endif
    FRAGCOLOR = cutAtWaterline(color, direction, waterPixelAngle, sqrt(waterAmbient));
}
