// Old limestone, pitted, under turf and crusts of algae. `noise` is rough in x and smooth in y and z, each about 0.5.
vec3 rockColor(vec3 noise)
{
    vec3 color = vec3(0.42, 0.33, 0.23);
    color = mix(color, vec3(0.2, 0.22, 0.08), smoothstep(0.44, 0.6, noise.y * 0.6 + noise.x * 0.4));
    color = mix(color, vec3(0.5, 0.2, 0.2), smoothstep(0.56, 0.66, noise.z * 0.5 + noise.x * 0.5));
    color = mix(vec3(0.6, 0.34, 0.09), color, smoothstep(0.32, 0.37, noise.z * 0.5 + noise.y * 0.5));
    return color * (0.2 + 0.45 * smoothstep(0.22, 0.45, noise.x) + 0.65 * noise.x);
}
