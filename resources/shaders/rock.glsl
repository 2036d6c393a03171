// Old limestone, pitted, under turf and crusts of algae. `noise` is rough in x and smooth in y and z, each about 0.5.
vec3 rockColor(vec3 noise)
{
    vec3 color = vec3(0.66, 0.5, 0.35);
    color = mix(color, vec3(0.34, 0.34, 0.12), smoothstep(0.48, 0.62, noise.y * 0.6 + noise.x * 0.4));
    color = mix(color, vec3(0.72, 0.3, 0.27), smoothstep(0.56, 0.66, noise.z * 0.5 + noise.x * 0.5));
    color = mix(vec3(0.8, 0.46, 0.12), color, smoothstep(0.32, 0.37, noise.z * 0.5 + noise.y * 0.5));
    return color * (0.25 + 0.45 * smoothstep(0.28, 0.42, noise.x) + 0.65 * noise.x);
}
