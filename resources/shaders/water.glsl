// Light under water, shared by every material so that they match. It works in both shader stages.
// Colors are linear until waterEncode. WATER_QUALITY runs from 0 (Low) to 3 (Best).

// Red is absorbed first. Relative to the fog's density.
const vec3 kWaterAbsorption = vec3(2.3, 1.05, 0.9);

// Two noise fields scroll past each other. Both are folded into ridges, so a power of their product
// leaves thin filaments.
float waterPattern(vec2 place, float blur)
{
    vec2 a = place * 0.071 + waterTime * vec2(0.013, 0.007);
    vec2 b = mat2(0.8, -0.6, 0.6, 0.8) * place * 0.093 + waterTime * vec2(-0.011, 0.009);
    float product = textureLod(waterNoise, a, blur).r * textureLod(waterNoise, b, blur).g;
    return product * product * product;
}

// The focused sunlight that reaches a point: 0 between the filaments.
float waterCaustics(vec3 position)
{
    vec2 entry = position.xz - waterSun.xz * (position.y / waterSun.y);
    float fade = step(position.y, 0.0) / (1.0 - min(position.y, 0.0) * waterTint * 0.05);
    float blur = log2(max(distance(position, waterEye) * 0.06, 1.0));
    return waterPattern(entry, blur) * fade * waterCausticStrength * 4.0;
}

// What is left of the sunlight at a height.
vec3 waterSunlight(float height)
{
    return vec3(1.0, 0.97, 0.9) * exp(min(height, 0.0) * waterTint * vec3(0.05, 0.018, 0.016));
}

// The light on a surface; multiply it by the surface's color. `normal` has unit length.
vec3 waterLight(vec3 position, vec3 normal)
{
    float facing = dot(normal, waterSun);
    vec3 sunlight = waterSunlight(position.y);
    vec3 ambient = mix(vec3(0.2, 0.33, 0.36), vec3(0.32, 0.5, 0.62), normal.y * 0.5 + 0.5);
    vec3 lit = ambient * (0.5 + 0.5 * sunlight.g)
        + sunlight * max(facing * 0.8 + 0.2, 0.0) * (0.75 + waterCaustics(position) * max(facing, 0.0));
    return mix(lit, vec3(0.75 + 0.3 * facing), waterPlain);
}

// The color of open water in a unit direction from the eye.
vec3 waterColor(vec3 direction)
{
    float up = max(direction.y, 0.0);
    float down = max(-direction.y, 0.0);
    float sunward = max(dot(direction, waterSun) * 0.5 + 0.5, 0.0);
    sunward *= sunward;
    vec3 color = vec3(0.004, 0.1, 0.23) + up * vec3(0.01, 0.2, 0.28) + down * vec3(0.0, -0.02, -0.07)
        + sunward * sunward * vec3(0.03, 0.26, 0.26);
    return mix(color, vec3(0.012, 0.018, 0.028), waterPlain);
}

// The share of each color that gets from a point to the eye. Only the way through water counts.
vec3 waterClarity(vec3 position)
{
    float low = min(position.y, waterEye.y);
    float high = max(position.y, waterEye.y);
    float wet = clamp(-low / max(high - low, 1e-4), 0.0, 1.0);
    float haze = distance(position, waterEye) * wet * waterFogDensity;
    return exp(-haze * (kWaterAbsorption + 0.35 * haze));
}

// A color at a point, as the eye sees it.
vec3 waterFog(vec3 color, vec3 position)
{
    return mix(waterColor(normalize(position - waterEye)), color, waterClarity(position));
}

// From linear light to the screen. Highlights roll off instead of clipping.
vec4 waterEncode(vec3 color)
{
    vec3 over = max(color - 0.6, 0.0);
    return vec4(sqrt(max(color - over + over / (1.0 + 2.5 * over), 0.0)), 1.0);
}
