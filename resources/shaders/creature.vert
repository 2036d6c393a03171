// Skins a near creature. Its instance data is (place in the clip, amplitude, bend, light).
#include "water.glsl"
#include "creature.glsl"

VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 paintPlace;
VARYING vec4 tint;
VARYING vec3 clarity;
VARYING vec3 haze;

// A row of the texture is a frame of the clip, with three texels for each bone.
mat3x4 boneAt(int bone, int frame)
{
    return mat3x4(texelFetch(creatureBones, ivec2(3 * bone, frame), 0),
                  texelFetch(creatureBones, ivec2(3 * bone + 1, frame), 0),
                  texelFetch(creatureBones, ivec2(3 * bone + 2, frame), 0));
}

void MAIN()
{
    int frame = int(min(fract(INSTANCE_DATA.x) * creatureFrames, creatureFrames - 1.0));
    mat3x4 bone = boneAt(JOINTS.x, frame) * WEIGHTS.x + boneAt(JOINTS.y, frame) * WEIGHTS.y
        + boneAt(JOINTS.z, frame) * WEIGHTS.z + boneAt(JOINTS.w, frame) * WEIGHTS.w;

    // The tangent and the binormal hold the calm pose.
    vec3 position = mix(TANGENT, vec4(VERTEX, 1.0) * bone, INSTANCE_DATA.y);
    vec3 normal = mix(BINORMAL, normalize(vec4(NORMAL, 0.0) * bone), INSTANCE_DATA.y);
    // The whole part of the place in the clip is the gape, up to 255.
    float drop = floor(INSTANCE_DATA.x) * (0.62 / 255.0) * dot(WEIGHTS, vec4(equal(JOINTS, ivec4(creatureJaw.w))));
    mat2 opening = mat2(cos(drop), sin(drop), -sin(drop), cos(drop));
    vec2 fromHinge = TANGENT.yz - creatureJaw.yz;
    position.yz += opening * fromHinge - fromHinge;
    normal.yz = opening * normal.yz;
    float slope = 2.0 * INSTANCE_DATA.z * position.z;
    position.xz += slope * vec2(0.5 * position.z, -position.x);
    normal.xz += slope * vec2(normal.z, -normal.x);

    worldPosition = (INSTANCE_MODEL_MATRIX * vec4(position, 1.0)).xyz;
    worldNormal = normalize(mat3(INSTANCE_MODEL_MATRIX) * creatureNormal(normal));
    paintPlace = vec3(UV0, fract(INSTANCE_DATA.w));
    // Qt has already multiplied COLOR by the instance's.
    tint = vec4(mix(COLOR.rgb, INSTANCE_COLOR.rgb, INSTANCE_COLOR.a), INSTANCE_COLOR.a);
    clarity = waterClarity(worldPosition);
    haze = creatureHaze(normalize(waterEye - worldPosition), clarity, paintPlace.z);
    POSITION = VIEWPROJECTION_MATRIX * vec4(worldPosition, 1.0);
}
