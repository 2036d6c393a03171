// What the flat floor and the terrain share. Include it after water.glsl.

// The sand's color, and in `tilt` what its ripples add to the normal. `footprint` is the length that a pixel
// covers there, m.
vec3 sandColor(vec2 place, float footprint, float blur, out vec3 tilt)
{
#if WATER_QUALITY > 0
    vec3 broad = textureLod(waterNoise, place * 0.013, max(blur - 2.0, 0.0)).gba - 0.5;
#else
    vec2 dunes = abs(fract(mat2(0.05, 0.09, -0.11, 0.04) * place) - 0.5) * 2.0;
    dunes = (dunes * dunes * (3.0 - 2.0 * dunes) - 0.5) * 0.35;
    vec3 broad = vec3(dunes.x * dunes.y * 4.0, dunes);
#endif
    float phase = dot(place, vec2(9.0, 5.5)) + broad.y * 17.0 + broad.x * 9.0;
    float crisp = clamp(1.0 - footprint * 4.5, 0.0, 1.0) * clamp(0.7 + broad.z * 1.8, 0.1, 1.0) * ripples;
    float wave = sin(phase);
    float slope = cos(phase) * (1.0 + 0.6 * wave) * crisp;
    tilt = vec3(0.85, 0.0, 0.52) * slope * 0.62 + vec3(broad.y, 0.0, broad.z) * 0.45 * ripples;
    vec3 color = kSandColor * (1.0 + 0.08 * wave * crisp + broad.x * 0.45 * min(ripples, 1.0));
#if WATER_QUALITY > 0
    color *= 1.0 + (textureLod(waterNoise, place * 0.43, log2(max(footprint * 220.0, 1.0))).g - 0.5) * 0.35 * ripples;
#endif
    return color;
}

// The light on the floor, with its caustics and shadows.
vec3 floorLight(vec3 position, vec3 normal, float blur)
{
    vec2 inMap = (position.xz - shadowArea.xy) * shadowArea.z;
    vec2 margin = min(inMap, 1.0 - inMap);
    float shadow = textureLod(shadowMap, inMap, 0.0).r * shadows * clamp(min(margin.x, margin.y) * 8.0, 0.0, 1.0);
    float shade = max(1.0 - 1.4 * shadow, 0.0);
    return waterLight(position, normal, waterCaustics(position, blur) * shade, shade) * (1.0 - 0.45 * min(shadow * shadow, 1.0));
}
