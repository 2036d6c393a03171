// ui/scene/environment/seabed.cpp says what a vertex holds. INSTANCE_DATA is as in kelp.vert.
VARYING vec3 lit;
VARYING vec3 haze;
VARYING vec3 worldPosition;
VARYING vec2 onBlade;

#include "water.glsl"

void MAIN()
{
    mat3 turn = mat3(INSTANCE_MODEL_MATRIX);
    float size = INSTANCE_DATA.w;
    float along = UV0.y;
    vec3 root = INSTANCE_MODEL_MATRIX[3].xyz + turn * VERTEX * (1.6 * size);
    // The swell runs over the meadow as wind does over a field.
    float swell = waterTime * 0.754 + dot(root.xz, vec2(0.5, 0.3)) + COLOR.y;
    vec2 lean = (turn * NORMAL).xz * 0.45 + sway * vec2(0.9, 0.4) * (0.3 + 0.4 * sin(swell - along));
#if WATER_HABITAT
    lean += current;
#endif
    lean *= along;
    vec3 spine = root + vec3(lean.x, 1.0, lean.y) * (along * COLOR.x * INSTANCE_DATA.x * inversesqrt(1.0 + 0.5 * dot(lean, lean)));
    vec3 toEye = waterEye - spine;
    vec3 across = normalize(vec3(toEye.z, 0.0, -toEye.x) + 1e-5);
    vec3 position = spine + across * (UV0.x * COLOR.z * size * smoothstep(0.5, 1.5, length(toEye)));
    position.y = min(position.y, -0.03) - 0.1 * size * (1.0 - along);

    // It is dark among the roots.
    vec3 color = mix(vec3(0.025, 0.13, 0.04), vec3(0.22, 0.29, 0.05), 0.5 * COLOR.y * COLOR.y + 0.5 * INSTANCE_DATA.z) * (0.22 + 1.05 * along);
    color = mix(color, vec3(0.05, 0.085, 0.06), waterPlain);
    vec3 clarity = waterClarity(position);
    lit = color * clarity * waterLight(position, vec3(0.0, 1.0, 0.0), 0.0, 1.0);
    haze = waterColor(normalize(position - waterEye)) * (1.0 - clarity);
    worldPosition = position;
    onBlade = vec2(0.0, along);
    POSITION = VIEWPROJECTION_MATRIX * vec4(position, 1.0);
}
