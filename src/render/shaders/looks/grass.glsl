// Blades in tufts, lush in places and parched in others.

// One blade in each cell of a turned grid, lighter towards its tip.
void grow(inout Look ground, Spot spot, vec3 green, vec2 cell_m, float angle) {
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 at = turn * spot.at_m / cell_m;
    at.y += 7.0 * unit_from(cell_bits(vec2(floor(at.x), angle * 10.0)));
    vec4 luck = hash4(floor(at));
    float along = fract(at.y);
    float aside = fract(at.x) - 0.5 - 1.3 * (luck.x - 0.5) * (along * along - 0.45);
    float blade = line_cover(abs(aside) * cell_m.x, 0.36 * cell_m.x * sqrt(1.0 - along), spot.pixel_m) *
                  ramp(0.0, 0.25, along) * resolved(spot, cell_m.x);
    vec3 colour = mix(green, vec3(0.16, 0.16, 0.055), step(0.94, luck.z)) * (0.65 + 1.1 * along + 0.6 * luck.y);
    ground.colour = mix(ground.colour, colour, blade);
    ground.slope = mix(ground.slope, luck.zw - 0.5, blade);
}

Look look(Spot spot) {
    vec3 field = grain(spot, 11.0);
    vec3 blotch = grain(spot, 1.9);
    vec3 clumps = grain(spot, 0.43);
    vec3 tufts = grain(spot, 0.11);
    float parched = ramp(-0.35, 0.6, 0.6 * field.x + 0.6 * blotch.x + 0.45 * clumps.x);
    vec3 green = mix(vec3(0.058, 0.108, 0.022), vec3(0.125, 0.145, 0.035), parched) * (1.0 + 0.25 * clumps.x + 0.5 * tufts.x);
    // From above, one sees down between the blades into their shade.
    float shade = mix(1.0, 0.5, resolved(spot, 0.016)) * (1.0 + 0.8 * grain(spot, 0.028).x);
    Look ground = dry(green * shade, 0.1 * clumps.yz + 0.2 * tufts.yz, 0.9);
    ground.sheen = vec3(0.008);
    // Swirling the grids keeps the blades from lining up like cloth.
    spot.at_m += 0.01 * tufts.yz + 0.04 * clumps.zy;
    grow(ground, spot, green, vec2(0.013, 0.06), 0.5);
    grow(ground, spot, green, vec2(0.017, 0.08), 2.5);
#ifndef COARSE
    grow(ground, spot, green, vec2(0.012, 0.055), 1.5);
    grow(ground, spot, green, vec2(0.015, 0.07), 4.1);
    grow(ground, spot, green, vec2(0.021, 0.09), 5.4);
#endif
    return ground;
}
