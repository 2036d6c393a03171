VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 grain;

#include "water.glsl"
#include "rock.glsl"

void MAIN()
{
    vec3 noise = texture(waterNoise, grain.xy).gba;
#if WATER_QUALITY > 0
    noise.x += (texture(waterNoise, grain.xy * 5.0).g - 0.5) * 0.6;
#endif
    vec3 normal = normalize(worldNormal + vec3(noise.x - 0.5, 0.0, noise.y - 0.5) * 0.9);
    // Sand has drifted against the foot.
    vec3 color = mix(rockColor(noise), vec3(0.26, 0.24, 0.19), 0.4) * 1.35 * kSandColor.g;
    color = mix(0.45 * kSandColor, color, smoothstep(0.0, 0.2, grain.z + (noise.x - 0.5) * 0.3));
    FRAGCOLOR = waterEncode(waterFog(color * waterLight(worldPosition, normal), worldPosition));
}
