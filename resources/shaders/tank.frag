// A glass tank, lit through its floor, on a bench in a dim room. StageState::tank says what `tank` holds.
VARYING vec3 ray;
VARYING vec3 roughClarity;
VARYING vec3 roughWater;

#include "water.glsl"

// From the glass to a place; negative inside.
float outside(vec2 place)
{
    vec2 gap = abs(place) - tank.xy;
    return tank.w > 0.0 ? length(place) - tank.w : length(max(gap, 0.0)) + min(max(gap.x, gap.y), 0.0);
}

// The ranges at which a ray enters and leaves the upright walls. If it misses them, it leaves first.
vec2 throughWalls(vec3 direction)
{
    vec2 way = direction.xz + 1e-7;
    if (tank.w > 0.0) {
        float middle = -dot(waterEye.xz, way) / dot(way, way);
        float square = middle * middle - (dot(waterEye.xz, waterEye.xz) - tank.w * tank.w) / dot(way, way);
        return middle + vec2(-1.0, 1.0) * sign(square) * sqrt(abs(square));
    }
    vec2 middle = -waterEye.xz / way;
    vec2 reach = tank.xy / abs(way);
    return vec2(max(middle.x - reach.x, middle.y - reach.y), min(middle.x + reach.x, middle.y + reach.y));
}

// 1 within `width` of a line, with an edge a pixel wide.
float stroke(float gap, float width, float pixel)
{
    float sharpness = 1.0 / pixel;
    return clamp((width - abs(gap)) * sharpness + 0.5, 0.0, min(2.0 * width * sharpness, 1.0));
}

// The bench, with the tank's floor and grid, and a ruler of five blocks to a square along its front.
vec3 bench(vec2 place, float pixel, float size)
{
    float gap = outside(place);
    float away = max(gap, 0.0) / size;
    vec3 color = vec3(0.012, 0.018, 0.026) + vec3(0.03, 0.085, 0.095) / (1.0 + 6.0 * away + 14.0 * away * away);

    vec2 fromCorner = (place + tank.xy) / tank.z;
    vec2 toLine = abs(fract(fromCorner + 0.5) - 0.5) * tank.z;
    vec3 lamp = mix(vec3(0.2, 0.5, 0.55), vec3(0.55, 0.78, 0.78), smoothstep(0.0, 0.7, -gap / size));
    lamp *= 1.0 - 0.4 * stroke(min(toLine.x, toLine.y), 0.003 * size, pixel);
#if WATER_QUALITY > 0
    lamp *= 1.0 + 0.22 * waterCausticStrength * waterPattern(place * (7.0 / size), 1.0);
#endif
    lamp *= 1.0 - 0.7 * shadows * textureLod(shadowMap, (place - shadowArea.xy) * shadowArea.z, 0.0).r;
    color = mix(color, lamp, clamp(0.5 - gap / pixel, 0.0, 1.0));

    float across = (place.y - tank.y) / size - 0.12;
    float ruler = stroke(across * size, 0.04 * size, pixel) * stroke(place.x, tank.x, pixel);
    float square = stroke((fract(0.5 * fromCorner.x + 0.25) - 0.5) * 2.0 * tank.z, 0.5 * tank.z, pixel);
    float tick = stroke((fract(5.0 * fromCorner.x + 0.5) - 0.5) * tank.z / 5.0, 0.003 * size, pixel);
    return mix(color, mix(vec3(0.72, 0.7, 0.62), vec3(0.012), across > 0.0 ? square : tick), ruler);
}

// Lays a wall over what is behind it. Glass shows mostly by its green edges.
vec3 pane(vec3 color, vec3 direction, float range, float size, float tint)
{
    vec3 point = waterEye + direction * range;
    float pixel = 1.3 * range * waterPixelAngle;
    float rim = 0.22 * waterDepth;
    if (range <= 0.0)
        return color;
    float under = clamp(0.5 - point.y / pixel, 0.0, 1.0);
    float height = clamp(1.0 + point.y / waterDepth, 0.0, 1.0);
    float streak = max(1.0 - 6.0 * abs(fract((point.x + point.z + 0.6 * point.y) * 0.8 / size) - 0.25), 0.0);
    vec3 glow = mix(vec3(0.26, 0.55, 0.57), vec3(0.06, 0.25, 0.31), height);
    float within = stroke(point.y - (rim - waterDepth) / 2.0, (rim + waterDepth) / 2.0, pixel);
    color = mix(color, glow + 0.13 * streak * streak * (3.0 - 2.0 * streak), (0.07 + tint * under) * within);
    vec2 fromCorner = abs(point.xz) - tank.xy;
    float upright = tank.w > 0.0 ? 0.0 : stroke(min(fromCorner.x, fromCorner.y), 0.012 * size, pixel) * within;
    float edges = max(upright, stroke(min(abs(point.y - rim), abs(point.y + waterDepth)), 0.008 * size, pixel));
    color = mix(color, vec3(0.2, 0.52, 0.48), 0.8 * edges);
#if WATER_QUALITY > 0
    color = mix(color, vec3(0.8, 1.0, 0.97), 0.8 * stroke(point.y - rim - 0.006 * size, 0.002 * size, pixel));
#endif
    return mix(color, vec3(0.75, 0.95, 1.0), 0.7 * stroke(point.y, 0.003 * size, pixel));
}

void MAIN()
{
    vec3 direction = normalize(ray);
    float size = sqrt(tank.x * tank.y);
    float grazing = max(-direction.y, 1e-4);
    float range = (waterEye.y + waterDepth) / grazing;
    vec3 color = bench(waterEye.xz + direction.xz * range, range * waterPixelAngle * inversesqrt(grazing), size);
    color = mix(vec3(0.012, 0.018, 0.026), color, smoothstep(0.0, 0.03, grazing));
    vec2 walls = throughWalls(direction);
    if (walls.x < walls.y)
        color = pane(pane(color, direction, walls.y, size, 0.7), direction, walls.x, size, 0.1);
    // Half a level of noise hides the bands in the dark.
    FRAGCOLOR = waterEncode(color) + vec4(vec3(fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0, 0.0);
}
