// One colour, faintly weathered so that a large face still shows its size.
uniform vec3 tint;

Look look(Spot spot) {
    float wear = 0.07 * fine_grain(spot, 1.3).x + 0.06 * grain(spot, 0.17).x + 0.1 * fine_grain(spot, 0.015).x;
    return dry(tint * (1.0 + wear), vec2(0.0), 0.7);
}
