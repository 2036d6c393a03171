// Lines and sprites, already turned toward the camera. The normal's x is the shape.
VARYING vec4 tint;
VARYING vec3 corner;

void MAIN()
{
    tint = COLOR;
    corner = vec3(UV0, NORMAL.x);
    POSITION = VIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
}
