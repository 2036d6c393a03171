// Hangs half an octahedron around the eye, behind everything, so that each pixel can cast its own ray.
VARYING vec3 ray;

void MAIN()
{
    ray = VERTEX;
    POSITION = VIEWPROJECTION_MATRIX * vec4(VERTEX, 0.0);
    POSITION.z = POSITION.w * 0.9999995;
}
