// Light under water, shared by every material so that they match. It works in both shader stages.
// Colors are linear until waterEncode. WATER_QUALITY is 0 on the Low preset, else 1.

#include "place.glsl"
#include "hour.glsl"
#include "pattern.glsl"

// The mipmap level of the pattern at which a texel covers `meters`.
float waterBlur(float meters)
{
    return log2(max(meters * 40.0, 1.0));
}

// The focused sunlight that reaches a point: 0 between the filaments. It fades with depth.
float waterCaustics(vec3 position, float blur)
{
    float fade = step(position.y, 0.0) / (1.0 - min(position.y, 0.0) * waterTint * 0.05);
    return waterPattern(waterEntry(position), blur) * fade * waterCausticStrength * kCaustics;
}

float waterCaustics(vec3 position)
{
    return waterCaustics(position, waterBlur(distance(position, waterEye) * waterPixelAngle));
}

// What is left of the sunlight at a height.
vec3 waterSunlight(float height)
{
    return kSunlight * waterBeam * exp(min(height, 0.0) * waterTint * vec3(0.036, 0.014, 0.01));
}

// The light on a surface; multiply it by the surface's color. `normal` has unit length, and `shade` is the share
// of the sun that is not in shadow.
vec3 waterLight(vec3 position, vec3 normal, float caustics, float shade)
{
    float facing = dot(normal, waterSun);
    vec3 sunlight = waterSunlight(position.y);
    vec3 ambient = mix(vec3(0.22, 0.34, 0.36), vec3(0.24, 0.38, 0.48), normal.y * 0.5 + 0.5);
    vec3 lit = ambient * kWaterFill * (0.5 * waterAmbient + 0.5 * sunlight.g)
        + sunlight * shade * max(facing * 0.75 + 0.25, 0.0) * (0.7 + caustics * max(facing, 0.0));
    return mix(lit, vec3(0.75 + 0.3 * facing), waterPlain);
}

vec3 waterLight(vec3 position, vec3 normal)
{
    return waterLight(position, normal, waterCaustics(position), 1.0);
}

// The color of open water in a unit direction from the eye.
vec3 waterColor(vec3 direction)
{
    float up = max(direction.y, 0.0);
    float down = max(-direction.y, 0.0);
    float sunward = max(dot(direction, waterSun) * 0.5 + 0.5, 0.0);
    sunward *= sunward;
    vec3 color = (kWaterLevel + up * kWaterUp + down * kWaterDown) * waterAmbient + sunward * sunward * waterHalo * kWaterHalo;
    return mix(color, vec3(0.012, 0.018, 0.028), waterPlain);
}

// The share of each color that gets from a point to the eye. Only the way through water counts.
vec3 waterClarity(vec3 position)
{
    float low = min(position.y, waterEye.y);
    float high = max(position.y, waterEye.y);
    float wet = clamp(-low / max(high - low, 1e-4), 0.0, 1.0);
    float haze = distance(position, waterEye) * wet * waterFogDensity;
    return exp(-haze * (kWaterAbsorption + 0.45 * haze));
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
