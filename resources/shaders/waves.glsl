// The surface's slope along x and z. `footprint` is the length that a pixel covers there, m.
vec2 waveSlope(vec2 place, float footprint)
{
    float blur = log2(max(footprint * 24.0, 1.0));
    vec2 slope = textureLod(waterNoise, place * vec2(0.021, 0.033) + waterTime * vec2(0.013, 0.008), blur).ba;
    slope += textureLod(waterNoise, mat2(0.6, -0.8, 0.8, 0.6) * place * 0.052 + waterTime * vec2(-0.019, 0.014), blur + 1.0).ab;
    slope -= 1.0;
#if WATER_QUALITY > 0
    slope += (textureLod(waterNoise, place * 0.17 + slope * 0.04 + waterTime * vec2(0.02, -0.041), blur + 2.5).ba - 0.5) * 0.55;
#endif
    return slope;
}
