// The surface's slope along x and z. `footprint` is the length that a pixel covers there, m.
vec2 waveSlope(vec2 place, float footprint)
{
    float blur = log2(max(footprint * 20.0, 1.0));
    vec2 slope = textureLod(waterNoise, place * vec2(0.024, 0.04) + waterTime * vec2(0.013, 0.008), blur).ba;
    slope += textureLod(waterNoise, mat2(0.6, -0.8, 0.8, 0.6) * place * 0.075 + waterTime * vec2(-0.019, 0.014), blur + 0.8).ab;
    slope -= 1.0;
#if WATER_QUALITY > 0
    slope += (textureLod(waterNoise, place * 0.21 + slope * 0.04 + waterTime * vec2(0.02, -0.041), blur + 2.0).ba - 0.5) * 0.7;
#endif
    return slope;
}
