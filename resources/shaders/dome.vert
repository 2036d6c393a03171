// Hangs half a sphere around the eye, behind everything, so that each pixel can cast its own ray.
VARYING vec3 ray;
VARYING vec3 roughClarity;
VARYING vec3 roughWater;

#include "water.glsl"

void MAIN()
{
    ray = VERTEX;
    // On Low, these stand in for the values at each pixel.
    float gap = NORMAL.y < 0.0 ? waterEye.y + waterDepth : abs(waterEye.y);
    roughClarity = waterClarity(waterEye + VERTEX * (gap / max(abs(VERTEX.y), 1e-4)));
    roughWater = waterColor(VERTEX);
    POSITION = VIEWPROJECTION_MATRIX * vec4(VERTEX, 0.0);
    POSITION.z = POSITION.w * 0.9999995;
}
