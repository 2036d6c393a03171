// The full-screen pass. Its input is already encoded for the screen.

#include "pattern.glsl"
#include "lens.glsl"

// Sunbeams, sampled on a few cylinders around the beam through the eye. They are fixed in the world, like the caustics.
float shaftLight(vec3 direction)
{
    float sunward = dot(direction, waterSun);
    float aside = sqrt(max(1.0 - sunward * sunward, 1e-4));
    float light = 0.0;
    for (int shell = 0; shell < 4; ++shell) {
        float range = shaftReach * (0.2 + 0.22 * float(shell)) / aside;
        vec3 point = waterEye + direction * range;
        vec2 entry = waterEntry(point) * (22.0 / shaftReach);
        vec2 drift = waterTime * (shell % 2 == 0 ? vec2(0.004, 0.002) : vec2(-0.003, 0.004));
        vec2 noise = textureLod(waterNoise, entry * 0.042 + drift, 0.0).gb;
        float beam = smoothstep(0.5, 0.78, noise.x * 0.35 + noise.y * 0.65);
        // In deep water they die out long before the floor.
        float height = point.y / min(waterDepth, max(14.0, -2.0 * waterEye.y));
        light += beam * smoothstep(-1.05, -0.15, height) * (1.0 - smoothstep(-0.1, 0.0, height));
    }
    return light * aside * (0.7 + 0.45 * sunward);
}

void MAIN()
{
    vec2 screen = TEXTURE_UV * 2.0 - 1.0;
    float glimmer = waterPattern(screen * vec2(INPUT_SIZE.x / INPUT_SIZE.y, 1.0) * 1.6, 0.0);
    vec3 direction = normalize(rayMiddle + rayRight * screen.x + rayUp * screen.y);
    float wet = clamp(-30.0 * aboveWaterline(direction), 0.0, 1.0);
    vec3 color = texture(INPUT, INPUT_UV + (glimmer - 0.04) * shimmer * wet * vec2(0.002, 0.004)).rgb;
    color *= 1.0 + shimmer * wet * (0.1 * glimmer - (0.13 * smoothstep(0.2, 1.1, screen.y) + 0.1 * screen.x * screen.x) * (1.0 - color.r));

    // Red fades with distance, so a pixel that still has it is near, with few beams in front of it. Nor do beams
    // cross the shade of a school.
    float far = 0.15 + 0.85 * smoothstep(0.1, 0.4, color.b - 0.8 * color.r) * smoothstep(0.25, 0.45, color.b);
    float light = shaftLight(direction) * shafts * far * wet;
    color += (1.0 - color) * shaftColor * light / (1.0 + 0.3 * light);
    // The water glows around the sun.
    float glare = smoothstep(0.45, 1.1, dot(direction, waterSun)) * shafts * wet * color.b * color.b;
    color += (1.0 - color) * shaftColor * 1.3 * glare;
    color = mix(color, color * color * (3.0 - 2.0 * color), 0.22 * min(shimmer, 1.0) * wet);
    // Half a level of noise hides the bands in the smooth blue.
    color += (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0;
    FRAGCOLOR = vec4(color, 1.0);
}
