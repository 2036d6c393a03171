// The caustic pattern. All that moves with waterTime repeats after 1,000 s, where the clock wraps.

// Two noise fields scroll past each other. Both are nets of ridges, so a power of their product leaves thin
// filaments, brightest where they cross. `blur` is a mipmap level.
float waterPattern(vec2 place, float blur)
{
    vec2 a = place * 0.062 + waterTime * vec2(0.011, 0.006);
    vec2 b = mat2(0.8, -0.6, 0.6, 0.8) * place * 0.081 + waterTime * vec2(-0.012, 0.009);
    vec4 first = textureLod(waterNoise, a, blur);
    float product = first.r * textureLod(waterNoise, b + (first.ba - 0.5) * 0.03, blur).r;
    product *= product;
    return product * product;
}

// Where the sunbeam that reaches a point came through the surface.
vec2 waterEntry(vec3 position)
{
    return position.xz - waterSun.xz * (position.y / waterSun.y);
}
