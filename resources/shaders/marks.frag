VARYING vec4 tint;
VARYING vec3 corner;

void MAIN()
{
    float radius = length(corner.xy);
    float inside = clamp((1.0 - radius) / max(fwidth(radius), 1e-3) + 0.2, 0.0, 1.0);
    float soft = max(1.0 - radius * radius, 0.0);
    float glint = max(1.0 - 3.0 * distance(corner.xy, vec2(-0.3, 0.4)), 0.0);
    float bubble = inside * min(0.15 + 0.75 * radius * radius * radius + 1.5 * glint, 1.0);
    float cover = corner.z < 0.5 ? inside : (corner.z < 1.5 ? soft * soft : bubble);
    FRAGCOLOR = vec4(tint.rgb, 1.0) * tint.a * cover;
}
