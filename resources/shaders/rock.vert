// INSTANCE_DATA is a random number and the radius.
VARYING vec3 worldPosition;
VARYING vec3 worldNormal;
VARYING vec3 grain;

void MAIN()
{
    worldPosition = (INSTANCE_MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
    mat3 axes = mat3(INSTANCE_MODEL_MATRIX);
    worldNormal = normalize(axes * (NORMAL / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
    grain = vec3((VERTEX.xz + VERTEX.y * vec2(0.5, 0.3)) * (0.1 + 0.04 * INSTANCE_DATA.y) + INSTANCE_DATA.x * 7.0, VERTEX.y);
    POSITION = VIEWPROJECTION_MATRIX * vec4(worldPosition, 1.0);
}
