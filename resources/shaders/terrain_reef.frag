// Sand, and where there is reef, rock with crusts of algae and coral.
VARYING vec3 worldPosition;
VARYING vec3 roughWater;
VARYING vec4 roughLook;

#include "water.glsl"
#include "sand.glsl"
#include "terrain.glsl"
#include "rock.glsl"

void MAIN()
{
    vec4 look = terrainLookAt(worldPosition.xz, roughLook);
    vec3 normal = terrainNormal(look);
    float footprint = terrainFootprint(worldPosition, normal);
    float blur = waterBlur(footprint);
    vec3 tilt = vec3(0.0);
#if WATER_QUALITY > 0
    vec3 color = sandColor(worldPosition.xz, footprint, blur, tilt);
#else
    vec3 color = kSandColor;
#endif

    // The pattern is cast along whichever axis the ground faces most, or it would streak on a cliff.
    vec3 facing = abs(normal);
    bool level = facing.y > max(facing.x, facing.z);
    bool alongX = !level && facing.x > facing.z;
    vec2 place = level ? worldPosition.xz : (alongX ? worldPosition.zy : worldPosition.xy);
    vec3 noise = textureLod(waterNoise, place * 0.11, blur).gba;
    vec2 bumps = noise.yz - 0.5;
#if WATER_QUALITY > 0
    vec3 fine = textureLod(waterNoise, place * 0.41 + bumps * 0.02, log2(max(footprint * 210.0, 1.0))).gba - 0.5;
    noise += fine * vec3(0.75, 0.5, 0.5) - (noise - 0.5) * 0.25;
    bumps = 0.7 * bumps + fine.xy;
    // Ledges run level around a cliff, each with its shade beneath it.
    float ledge = fract(worldPosition.y * 0.9 + 1.3 * noise.y + 0.4 * noise.x);
    vec3 rock = rockColor(noise) * (1.0 - 1.3 * ledge * (1.0 - smoothstep(0.85, 1.0, ledge)) * min(1.0 - normal.y, 0.5));
#else
    vec3 rock = 0.8 * rockColor(noise);
#endif
    float reef = smoothstep(0.38, 0.5, look.z * (0.4 + 0.9 * noise.x));

#if WATER_QUALITY > 0
    normal = normalize(normal + mix(tilt * (1.0 - look.z), 1.5 * (level ? vec3(bumps.x, 0.0, bumps.y) : (alongX ? vec3(0.0, bumps.yx) : vec3(bumps, 0.0))), reef));
    vec3 light = floorLight(worldPosition, normal, blur);
#else
    vec3 light = waterLight(worldPosition, normal, waterCaustics(worldPosition, blur), 1.0);
#endif
    color = mix(color * (1.0 - 0.3 * look.z), rock, reef) * look.w * light;
    FRAGCOLOR = terrainSeen(color, worldPosition, roughWater);
}
