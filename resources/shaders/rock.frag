VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 grain;

#include "water.glsl"

void MAIN()
{
    vec3 noise = texture(waterNoise, grain.xy).gba;
#if WATER_QUALITY > 0
    noise.x += (texture(waterNoise, grain.xy * 5.0).g - 0.5) * 0.6;
#endif
    vec3 normal = normalize(worldNormal + vec3(noise.x - 0.5, 0.0, noise.y - 0.5) * 0.9);
    vec3 color = vec3(0.33, 0.3, 0.24) * (0.4 + 1.2 * noise.x);
    // Crusts of green and red algae, and sand drifted against the foot.
    color = mix(color, vec3(0.2, 0.25, 0.07), smoothstep(0.5, 0.65, noise.y * 0.5 + noise.x * 0.5));
    color = mix(color, vec3(0.52, 0.22, 0.17), smoothstep(0.56, 0.7, noise.z * 0.45 + noise.x * 0.55));
    color = mix(vec3(0.36, 0.3, 0.2), color, smoothstep(0.0, 0.2, grain.z + (noise.x - 0.5) * 0.3));
    FRAGCOLOR = waterEncode(waterFog(color * waterLight(worldPosition, normal), worldPosition));
}
