// One colour, faintly weathered so that a large face still shows its size.
uniform vec3 tint;

Look look(Spot spot) {
    float wear = 0.1 * grain(spot, 0.5).x;
    return dry(tint * (1.0 + wear), vec2(0.0), 0.7);
}
