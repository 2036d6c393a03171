// An endless floor, found by following the pixel's ray.
VARYING vec3 ray;
VARYING vec3 roughClarity;
VARYING vec3 roughWater;

#include "water.glsl"
#include "sand.glsl"

void MAIN()
{
    vec3 direction = normalize(ray);
    float grazing = max(-direction.y, 1e-4);
    float range = (waterEye.y + waterDepth) / grazing;
#ifdef SCENERY_OPEN_SEA
    // The floor is lost in the blue, until the eye is almost on it.
    float lumps = textureLod(waterNoise, (waterEye.xz + direction.xz * range) * 0.05, 0.0).g;
    FRAGCOLOR = waterEncode(mix(kSandColor * waterAmbient * (0.3 + lumps), waterColor(direction), smoothstep(0.0, 9.0, range)));
#else
    vec3 position = waterEye + direction * range;
    // Between the width and the length of the sand that this pixel covers, m.
    float footprint = range * waterPixelAngle * inversesqrt(grazing);
    float blur = waterBlur(footprint);

    vec3 tilt;
    vec3 color = sandColor(position.xz, footprint, blur, tilt);
    color *= floorLight(position, normalize(vec3(0.0, 1.0, 0.0) + tilt), blur);
#if WATER_QUALITY > 0
    FRAGCOLOR = waterEncode(mix(waterColor(direction), color, waterClarity(position)));
#else
    FRAGCOLOR = waterEncode(mix(roughWater, color, roughClarity));
#endif
#endif
}
