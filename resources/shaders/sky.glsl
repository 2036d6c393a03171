// The sky in a unit direction that points up.
vec3 skyColor(vec3 direction)
{
    // Water bends light toward the vertical, so from the air the sun stands lower.
    vec3 sun = normalize(vec3(waterSun.x * 1.6, waterSun.y * 0.8, waterSun.z * 1.6));
    float toward = max(dot(direction, sun), 0.0);
    float low = 1.0 - max(direction.y, 0.0);
    low *= low;
    return mix(vec3(0.09, 0.26, 0.66), vec3(0.58, 0.74, 0.88), low * low * low)
        + vec3(1.0, 0.92, 0.75) * (0.25 * pow(toward, 10.0) + 14.0 * pow(toward, 400.0));
}
