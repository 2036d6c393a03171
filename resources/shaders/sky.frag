VARYING vec3 ray;
VARYING vec3 roughClarity;
VARYING vec3 roughWater;

#include "water.glsl"
#include "sky.glsl"
#include "lens.glsl"

void MAIN()
{
    vec3 direction = normalize(ray);
    vec2 overhead = direction.xz / (direction.y + 0.12) * 0.035 + waterTime * vec2(0.001, 0.0);
    vec2 noise = textureLod(waterNoise, overhead, 0.0).gb;
    float cloud = smoothstep(0.52, 0.8, noise.x * 0.6 + noise.y * 0.4) * smoothstep(0.0, 0.2, direction.y);
    vec3 color = skyColor(direction);
#if WATER_HABITAT
    // One star in some of the cells of a lattice.
    vec3 cell = floor(direction * 110.0);
    float chance = fract(sin(dot(cell, vec3(12.9898, 78.233, 37.719))) * 437.585);
    float star = max(1.0 - 3.0 * distance(direction * 110.0, cell + 0.5), 0.0) * max(chance - 0.9, 0.0) * 14.0;
    color += star * star * hourNight * smoothstep(0.0, 0.15, direction.y);
    // Clouds are white by day, and take the horizon's color as the sun sinks.
    float sunward = max(dot(direction, skySun), 0.0);
    vec3 lit = mix(skyHorizon * 0.75 + skyGlow * 0.5 * sunward * sunward, vec3(1.1), smoothstep(0.1, 0.5, skySun.y));
#else
    vec3 lit = vec3(1.1);
#endif
    FRAGCOLOR = cutAtWaterline(waterEncode(mix(color, lit, cloud * 0.8)), direction, waterPixelAngle, sqrt(waterAmbient));
}
