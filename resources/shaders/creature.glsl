// How skin looks at every level of detail. Include it after water.glsl.

// A fish's mirrors stand more upright than its skin, so that a whole flank flashes at once.
vec3 creatureNormal(vec3 normal)
{
    return vec3(normal.x, normal.yz * (1.0 - 0.55 * creatureMetallic));
}

// The light that leaves skin. `sharpness` is 1 on a smooth surface, and `light` is what a school's shade leaves.
vec3 creatureSkin(vec3 paint, vec3 position, vec3 normal, vec3 toEye, float sharpness, float light)
{
    vec3 sunlight = waterSunlight(position.y);
    float facing = dot(normal, toEye);
    vec3 mirrored = 2.0 * facing * normal - toEye;
    float aligned = max(dot(normal, normalize(toEye + waterSun)), 0.0);
    float gloss = 1.0 - creatureRoughness;
    float wet = pow(aligned, 4.0 + 90.0 * gloss * gloss * sharpness) * gloss * gloss * 0.35;
    float grazing = 1.0 - abs(facing);
    float rim = grazing * grazing * grazing * sharpness * (0.6 + 0.4 * normal.y);
    // Light scattered up from below keeps a pale belly pale.
    vec3 matte = waterLight(position, normal) + sunlight * kBounce * (1.0 - 0.9 * normal.y) * (1.0 - waterPlain);

    // Silver shows the water that it faces: dark below and bright above. A fish banks as it turns, and so flashes.
    float flash = smoothstep(0.15, 0.95, dot(mirrored, waterSun));
    vec3 silver = mix(vec3(0.1, 0.24, 0.4), vec3(0.55, 0.78, 0.98), smoothstep(-0.75, 0.3, mirrored.y)) * waterAmbient
        + sunlight * (4.0 * flash * flash);
    float metal = 0.85 * creatureMetallic * creatureMetallic * (1.0 - waterPlain);
    vec3 shine = (sunlight * wet + rim * vec3(0.07, 0.17, 0.22) * waterAmbient) * (1.0 - waterPlain);
    // The air is brighter, and what light gets into a school is blue.
    vec3 medium = position.y > 0.0 ? vec3(1.25, 1.12, 1.0) : vec3(0.82, 0.98, 1.04);
    vec3 shade = smoothstep(-0.1, 0.85, light) * mix(vec3(0.35, 0.7, 1.0), vec3(1.0), smoothstep(0.1, 0.6, light));
    return (paint * mix(matte, silver, metal) + shine) * mix(medium, vec3(1.0), max(waterPlain, metal)) * shade;
}

// The water between the eye and a creature is in the school's shade too.
vec3 creatureHaze(vec3 toEye, vec3 clarity, float light)
{
    return waterColor(-toEye) * mix(1.0, light, 0.85 * sqrt(clarity.b));
}

// A color that stands for a value. Water dims it but keeps its hue, so that it matches the legend.
vec3 creatureKeyColor(vec3 color, vec3 normal, vec3 clearness, vec3 water)
{
    return mix(water, color * (0.72 + 0.28 * dot(normal, waterSun)), sqrt(clearness.b));
}
