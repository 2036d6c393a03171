#include "water.glsl"
#include "creature.glsl"

VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 paintPlace;
VARYING vec4 tint;
VARYING vec3 clarity;
VARYING vec3 haze;

void MAIN()
{
    vec4 texel = texture(creaturePaint, paintPlace.xy);
    if (texel.a < 0.5)
        discard;
    vec3 paint = texel.rgb * texel.rgb * tint.rgb;

    // The far side of a sheet, such as a fin with no thickness, is lit as its near side.
    vec3 toEye = normalize(waterEye - worldPosition);
    vec3 normal = normalize(worldNormal);
    normal -= 2.0 * min(dot(normal, toEye), 0.0) * toEye;

    vec3 lit = creatureSkin(paint, worldPosition, normal, toEye, 1.0, paintPlace.z);
    vec3 keyed = creatureKeyColor(tint.rgb * min(0.6 + 1.6 * texel.g, 1.0), normal, clarity, haze);
    FRAGCOLOR = creatureEncode(mix(mix(haze, lit, clarity), keyed, tint.a), clarity);
}
