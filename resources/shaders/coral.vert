// coral_shapes.h says what a vertex holds. INSTANCE_DATA is the colony's color and a random number.
VARYING vec3 paint;
VARYING vec3 clarity;
VARYING vec3 haze;
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 grain;

#include "water.glsl"

void MAIN()
{
    mat3 axes = mat3(INSTANCE_MODEL_MATRIX);
    vec3 position = (INSTANCE_MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
    float swell = sin(waterTime * 0.754 + dot(position.xz, vec2(0.13, 0.09)) + INSTANCE_DATA.w * 2.0);
    position += axes[2] * (COLOR.w * sway * 0.16 * swell);
    position.y = min(position.y, -0.05);
    worldPosition = position;
    worldNormal = normalize(axes * NORMAL);
    grain = vec3(VERTEX.xz * (1.0 + 0.5 * (0.8 - VERTEX.y)) + VERTEX.y * vec2(0.3, 0.2) * (1.0 - COLOR.z) + INSTANCE_DATA.w * 31.0, COLOR.z);

    // Growing tips have no algae yet, so they are pale.
    paint = mix(INSTANCE_DATA.rgb, 0.3 + 0.75 * sqrt(INSTANCE_DATA.rgb), COLOR.x * COLOR.x * 0.8);
    // A colony shades its own inside, its undersides and its foot.
    float open = COLOR.y * COLOR.y * (0.3 + 0.7 * smoothstep(-0.1, 0.65, VERTEX.y)) * (0.7 + 0.3 * smoothstep(-0.6, 0.4, NORMAL.y));
    paint *= 0.06 + open;
    paint = mix(paint, vec3(0.2, 0.12, 0.11) * COLOR.y, waterPlain);
    clarity = waterClarity(position);
    haze = waterColor(normalize(position - waterEye)) * (1.0 - clarity);
    // Coral fluoresces, which gives back some of the red that the water has taken.
    clarity.r = mix(clarity.r, clarity.g, 0.55) * (1.0 + 0.3 * (1.0 - waterPlain));
#if WATER_QUALITY == 0
    paint = waterEncode(paint * clarity * waterLight(position, worldNormal, 0.4 * waterCausticStrength, 1.0) + haze).rgb;
#endif
    POSITION = VIEWPROJECTION_MATRIX * vec4(position, 1.0);
}
