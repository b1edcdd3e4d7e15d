// Crushed stone, heaped in layers over its own dust.

const vec3 gravel_colour = vec3(0.27, 0.24, 0.195);

void heap(inout Look ground, Spot spot, float cell_m, float share, float angle) {
    Stone laid = stone(spot, cell_m, share, angle);
    vec3 hue = mix(vec3(0.95, 1.0, 1.12), vec3(1.14, 0.98, 0.8), laid.luck.y);
    lay_stone(ground, laid, gravel_colour * hue * (0.65 + 1.05 * laid.luck.x));
}

Look look(Spot spot) {
    vec3 drift = grain(spot, 2.3);
    vec3 hollows = grain(spot, 0.42);
    vec3 clumps = grain(spot, 0.09);
    Look ground = dry(gravel_colour * (0.8 + 0.5 * fine_grain(spot, 0.008).x), vec2(0.0), 0.85);
#ifndef COARSE
    heap(ground, spot, 0.023, 1.0, 0.3);
    heap(ground, spot, 0.031, 1.0, 1.4);
#endif
    heap(ground, spot, 0.043, 0.8, 2.3);
    heap(ground, spot, 0.066, 0.4 + 0.4 * drift.x, 3.7);
    heap(ground, spot, 0.1, 0.1 + 0.2 * drift.x, 5.1);
    ground.colour *= 1.0 + 0.25 * drift.x + 0.22 * hollows.x + 0.6 * clumps.x * ramp(0.0, 0.03, spot.pixel_m);
    ground.slope += 0.09 * hollows.yz + 0.1 * clumps.yz;
    return ground;
}
