// The surface from under water: the sky through facets that face the eye, and a mirror of the deep elsewhere.
VARYING vec3 ray;

#include "water.glsl"
#include "waves.glsl"

void MAIN()
{
    vec3 direction = normalize(ray);
    float grazing = max(direction.y, 1e-4);
    float range = -waterEye.y / grazing;
    vec3 position = waterEye + direction * range;
    vec2 slope = waveSlope(position.xz, range * waterPixelAngle * inversesqrt(grazing)) * waves;
    vec3 normal = normalize(vec3(slope.x, 1.15, slope.y));

    float facing = dot(direction, normal);
    // Snell's window ends 49 degrees from the normal. It is drawn wider, to show in level views.
    float window = smoothstep(0.42, 0.62, facing);
    float toward = max(dot(normalize(direction - vec3(slope.x, 0.0, slope.y) * 0.5), waterSun), 0.0);
    toward *= toward;
    toward *= toward;
    toward *= toward;
    vec3 open = waterColor(direction);
    vec3 mirror = open * (0.85 + 1.1 * facing) + vec3(0.02, 0.07, 0.06) * smoothstep(0.1, 0.42, facing);
    float rim = window * (1.0 - window);
    vec3 sky = vec3(0.22, 0.56, 0.74) + vec3(1.0, 0.9, 0.6) * (0.5 * toward + 3.0 * pow(toward, 8.0));
    vec3 color = mix(mirror, sky, window) + vec3(0.9, 1.1, 1.0) * rim;
    FRAGCOLOR = waterEncode(mix(open, color, waterClarity(position)));
}
