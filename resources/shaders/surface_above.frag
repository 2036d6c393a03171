// The surface from the air: the mirrored sky, laid over what is under water.
VARYING vec3 ray;

#include "water.glsl"
#include "sky.glsl"
#include "waves.glsl"

void MAIN()
{
    vec3 direction = normalize(ray);
    float grazing = max(-direction.y, 1e-4);
    // A slow warp hides that the waves repeat.
    vec2 place = waterEye.xz + ray.xz;
    place += textureLod(waterNoise, place * 0.0009, 0.0).ba * 40.0;
    vec2 slope = waveSlope(place, length(ray) * waterPixelAngle * inversesqrt(grazing)) * waves;
    vec3 normal = normalize(vec3(slope.x, 3.4, slope.y));
    vec3 mirrored = reflect(direction, normal);
    mirrored.y = abs(mirrored.y);
    float fresnel = 0.03 + 0.8 * pow(1.0 - clamp(-dot(direction, normal), 0.0, 1.0), 5.0);
    vec3 sky = skyColor(mirrored);
    float cover = clamp(fresnel + 0.06 * max(sky.r - 1.0, 0.0), 0.0, 1.0);
    FRAGCOLOR = waterEncode(sky * vec3(0.8, 1.0, 0.95)) * cover;
}
