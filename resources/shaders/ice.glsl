// Pack ice: how far a place lies within its floe (0 in open water, up to 1), the ice's roughness, and its thickness.
vec3 iceAt(vec2 place, float footprint)
{
    float blur = log2(max(footprint * 30.0, 1.0));
    vec4 fine = textureLod(waterNoise, place * 0.043, blur);
    vec4 floes = textureLod(waterNoise, place * 0.006 + (fine.gb - 0.5) * 0.007, max(blur - 2.5, 0.0));
    float inside = (1.0 - floes.r) * 2.0 - 2.6 * (floes.b - 0.5) - 0.06;
    return vec3(clamp(inside, 0.0, 1.0), fine.g * 0.7 + fine.a * 0.3, floes.a * 0.6 + floes.g * 0.4);
}
