// A distant creature of a few triangles, lit at its vertices.
#include "water.glsl"
#include "creature.glsl"

VARYING vec4 seen;

void MAIN()
{
    // The tangent and the binormal hold the cosine and sine terms of the clip's motion.
    float angle = 6.2831853 * INSTANCE_DATA.x;
    vec3 position = VERTEX + INSTANCE_DATA.y * (TANGENT * cos(angle) + BINORMAL * sin(angle));
    position.x += INSTANCE_DATA.z * position.z * position.z;

    vec3 world = (INSTANCE_MODEL_MATRIX * vec4(position, 1.0)).xyz;
    vec3 normal = normalize(mat3(INSTANCE_MODEL_MATRIX) * creatureNormal(NORMAL));
    vec3 toEye = normalize(waterEye - world);
    // Qt has already multiplied COLOR by the instance's.
    vec3 paint = COLOR.rgb;
    float light = fract(INSTANCE_DATA.w);
    vec3 lit = creatureSkin(paint, world, normal, toEye, 0.2, light);
    vec3 clarity = waterClarity(world);
    vec3 haze = creatureHaze(toEye, clarity, light);
    vec3 keyed = creatureKeyColor(INSTANCE_COLOR.rgb, normal, clarity, haze);
    seen = creatureEncode(mix(mix(haze, lit, clarity), keyed, INSTANCE_COLOR.a), clarity);
    POSITION = VIEWPROJECTION_MATRIX * vec4(world, 1.0);
}
