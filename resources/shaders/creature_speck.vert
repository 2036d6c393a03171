// A creature a few pixels long: a kite that lies along its heading and turns its face to the eye.
#include "water.glsl"
#include "creature.glsl"

VARYING vec4 seen;

void MAIN()
{
    mat4 body = INSTANCE_MODEL_MATRIX;
    float size = length(body[2].xyz);
    mat3 axes = mat3(body) / size;
    vec3 center = body[3].xyz;
    float range = distance(waterEye, center);
    vec3 toEye = (waterEye - center) / range;
    vec3 view = toEye * axes;

    // The outline's axes. Seen head on, a body is still as long as it is thick, and never under a pixel or so.
    float broadside = length(view.xy) + 1e-5;
    vec2 facing = view.xy / broadside;
    vec3 across = axes * vec3(-facing.y, facing.x, 0.0) * (facing.x < 0.0 ? -1.0 : 1.0);
    vec3 along = (axes[2] - toEye * view.z) / broadside;
    float pixel = waterPixelAngle * range;
    float thick = size * length(creatureHalfGirth * facing.yx);
    float extent = max(size * broadside, 2.0 * thick);
    float beat = sin(6.2831853 * INSTANCE_DATA.x) * INSTANCE_DATA.y;
    // Over the whole world every creature is a dot that can be seen.
    float least = pixel * (1.0 + 1.3 * creatureOverview);
    float tail = step(VERTEX.z, -0.4);
    vec3 world = center + along * VERTEX.z * max(extent, 2.4 * least)
        + across * (VERTEX.y * max(thick, 0.7 * least) + 0.08 * size * beat * tail);

    // Each beat rocks the flank, so that now and then it catches the sun.
    float rise = clamp(facing.y + 0.7 * VERTEX.y * abs(facing.x), -1.0, 1.0);
    vec3 paint = mix(creatureFlank, rise > 0.0 ? creatureBack : creatureBelly, abs(rise) * (0.85 - 0.3 * creatureMetallic));
    paint = mix(paint, creatureTail, 0.85 * tail) * INSTANCE_COLOR.rgb;
    float rock = 0.08 + 0.08 * beat + 0.3 * (INSTANCE_DATA.w / 64.0 - 0.5);
    // Round skin has a side that faces the eye, but a mirror banks with the body.
    vec3 normal = normalize(axes * vec3(facing.x, facing.y * (1.0 - 0.9 * creatureMetallic) + rock, 0.3 * beat));
    float light = fract(INSTANCE_DATA.w);
    vec3 lit = creatureSkin(paint, center, normal, toEye, 0.2, light);

    // What was widened to be seen is made fainter by as much.
    vec3 clarity = waterClarity(center);
    vec3 haze = creatureHaze(toEye, clarity, light);
    clarity *= sqrt(clamp(thick / (0.7 * pixel), 0.3, 1.0));
    clarity = mix(clarity, vec3(1.0), creatureOverview);
    vec3 keyed = creatureKeyColor(INSTANCE_COLOR.rgb, normal, clarity, haze);
    seen = creatureEncode(mix(mix(haze, lit, clarity), keyed, INSTANCE_COLOR.a), clarity);
    POSITION = VIEWPROJECTION_MATRIX * vec4(world, 1.0);
}
