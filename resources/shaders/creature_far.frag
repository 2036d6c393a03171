VARYING vec3 seen;

void MAIN()
{
    FRAGCOLOR = vec4(seen, 1.0);
}
