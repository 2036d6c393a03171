VARYING vec3 ray;
VARYING vec3 roughClarity;
VARYING vec3 roughWater;

#include "water.glsl"
#include "sky.glsl"

void MAIN()
{
    vec3 direction = normalize(ray);
    vec2 overhead = direction.xz / (direction.y + 0.12) * 0.035 + waterTime * vec2(0.001, 0.0);
    vec2 noise = textureLod(waterNoise, overhead, 0.0).gb;
    float cloud = smoothstep(0.52, 0.8, noise.x * 0.6 + noise.y * 0.4) * smoothstep(0.0, 0.2, direction.y);
    FRAGCOLOR = waterEncode(mix(skyColor(direction), vec3(1.1), cloud * 0.8));
}
