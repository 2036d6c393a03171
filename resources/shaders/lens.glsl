// Where the water meets a lens that is half in the air.

// How far a unit ray passes above that line; negative in the water. The line rocks with the waves.
float aboveWaterline(vec3 direction)
{
    float swell = sin(dot(direction.xz, vec2(4.1, 3.3)) + waterTime * 1.257)
        + 0.4 * sin(dot(direction.xz, vec2(-9.0, 11.0)) - waterTime * 2.011);
    return direction.y - 1.1 * waterline + 0.008 + 0.01 * swell;
}

// Keeps a premultiplied color of the air out of the water, and adds the meniscus: a bright thread over a dark one.
vec4 cutAtWaterline(vec4 air, vec3 direction, float pixel, vec3 light)
{
    float above = aboveWaterline(direction);
    float thread = max(0.0022, 1.2 * pixel);
    float bright = 0.8 * max(1.0 - abs(above / thread - 0.3), 0.0);
    float dark = 0.55 * max(1.0 - abs(above / (2.0 * thread) + 0.7), 0.0);
    float glow = 0.3 * max(1.0 + above * 14.0, 0.0);
    vec4 color = mix(vec4(light * vec3(0.45, 0.85, 0.92), 1.0) * glow * glow * 3.0, air, clamp(above / pixel, 0.0, 1.0));
    color = mix(color, vec4(light * vec3(0.02, 0.2, 0.3), 1.0), dark);
    return mix(color, vec4(light * vec3(0.9, 0.98, 1.0), 1.0), bright);
}
