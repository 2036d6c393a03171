VARYING vec4 seen;

void MAIN()
{
    FRAGCOLOR = seen;
}
