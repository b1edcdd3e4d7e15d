// Packed earth, paler where it is dry and dusty, with clods and a few stones.

Look look(Spot spot) {
    vec3 broad = grain(spot, 3.7);
    vec3 blotch = grain(spot, 0.8);
    vec3 lumps = grain(spot, 0.19);
    vec3 clods = grain(spot, 0.045);
    vec3 crumbs = fine_grain(spot, 0.011);
    float dusty = ramp(-0.45, 0.45, 0.7 * broad.x + 0.55 * blotch.x + 0.35 * lumps.x);
    vec3 colour = mix(vec3(0.15, 0.09, 0.05), vec3(0.27, 0.175, 0.1), dusty) * (1.0 + 0.25 * clods.x + 0.35 * crumbs.x);
    colour *= 1.0 - 0.45 * crack(spot, lumps, 0.19, 0.02 * clods.x, 0.004 * ramp(0.7, 1.0, dusty));
    Look ground = dry(colour, 0.07 * blotch.yz + 0.1 * lumps.yz + (1.3 - dusty) * (0.2 * clods.yz + 0.22 * crumbs.yz), 0.95);
#ifndef COARSE
    Stone grit = stone(spot, 0.028, 0.18 - 0.3 * blotch.x, 0.7);
    lay_stone(ground, grit, colour * (1.0 + 0.7 * grit.luck.x));
#endif
    Stone pebble = stone(spot, 0.075, 0.05 - 0.1 * blotch.x, 2.1);
    lay_stone(ground, pebble, vec3(0.27, 0.22, 0.165) * (0.7 + 0.6 * pebble.luck.x));
    return ground;
}
