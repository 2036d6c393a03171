// Spreads the lower dome out flat on the surface, so that animals in the air are in front of it.
VARYING vec3 ray;

void MAIN()
{
    vec3 position = vec3(waterEye.x, min(waterEye.y - 0.02, 0.0), waterEye.z) + vec3(VERTEX.x, 0.0, VERTEX.z) * (500.0 + 2000.0 * clamp(waterEye.y, 0.0, 20.0));
    ray = position - waterEye;
    POSITION = VIEWPROJECTION_MATRIX * vec4(position, 1.0);
}
