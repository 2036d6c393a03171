VARYING vec3 lit;
VARYING vec3 haze;
VARYING vec3 worldPosition;
VARYING vec2 onBlade;

#include "water.glsl"

void MAIN()
{
    vec3 color = lit;
#if WATER_QUALITY > 0
    float edge = abs(onBlade.x);
    color *= (0.82 + 0.3 * edge + 0.07 * edge * sin(onBlade.y * 45.0 - edge * 5.0)) * (1.0 + 0.45 * waterCaustics(worldPosition));
#endif
    FRAGCOLOR = waterEncode(color + haze);
}
