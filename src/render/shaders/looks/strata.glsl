// What digging lays bare: broken pavement, base course, soil and rock. Where the depth is negative, a curb's cut stone.
in vec3 crust; // the depth, and the shares of asphalt and of concrete at the top

Look look(Spot spot) {
    const float base_depth_m = 0.35;
    const float rock_depth_m = 4.0;
    vec3 blotch = grain(spot, 0.9);
    vec3 lumps = grain(spot, 0.23);
    vec3 clods = grain(spot, 0.06);
    vec3 crumbs = grain(spot, 0.014);
    float depth_m = crust.x;
    float edge_m = 0.004 + 0.5 * fwidth(depth_m);
    float paved = ramp(0.4, 0.6, crust.y + crust.z + 0.7 * lumps.x + 0.4 * clods.x);
    float concrete = step(crust.y, crust.z);
    float thickness_m = mix(0.13, 0.1, concrete);
    float pavement = paved * ramp(edge_m, -edge_m, depth_m - thickness_m + 0.025 * clods.x);
    float base = paved * ramp(edge_m, -edge_m, depth_m - base_depth_m + 0.08 * lumps.x + 0.08 * clods.x);
    float rock = ramp(-0.05, 0.05, depth_m - rock_depth_m + 0.5 * blotch.x + 0.2 * lumps.x);

    // Soil lies in beds, and is darker where it is deep and damp.
    float bed = value_noise(vec2(7.0 * depth_m + 1.2 * blotch.x + 0.5 * lumps.x, 0.5));
    vec3 colour = mix(vec3(0.12, 0.077, 0.045), vec3(0.078, 0.048, 0.028), saturate(ramp(0.2, 1.4, depth_m) - 0.9 * bed));
    colour = mix(colour, vec3(0.045, 0.032, 0.02), ramp(0.2, 0.05, depth_m));
    colour = mix(colour, vec3(0.13, 0.128, 0.125) * (1.0 + 0.6 * bed) * (1.0 - 0.7 * crack(spot, blotch, 0.9, 0.1 * lumps.x, 0.03)), rock);
    colour = mix(colour, vec3(0.185, 0.16, 0.125), base);
    colour = mix(colour, mix(vec3(0.026, 0.025, 0.025), vec3(0.27, 0.26, 0.245), concrete), pavement);
    colour *= 1.0 + 0.25 * blotch.x + 0.3 * lumps.x + 0.45 * clods.x + 0.5 * crumbs.x;
    Look ground = dry(colour, 0.16 * blotch.yz + 0.3 * lumps.yz + 0.33 * clods.yz + 0.22 * crumbs.yz, 0.95);
    ground.sheen = vec3(0.01);

    // Base course is nearly all stones. Some have rolled down over the soil, and the pavement's own are small.
    vec3 stone_colour = mix(vec3(0.11, 0.09, 0.07), vec3(0.24, 0.22, 0.19), max(base, 0.5 * ramp(0.9, 0.35, depth_m)));
    stone_colour = mix(stone_colour, mix(vec3(0.06), vec3(0.27), concrete), pavement);
    Stone small = stone(spot, 0.03, mix(0.15, 0.85, base) * (1.0 - 0.6 * pavement), 0.7);
    lay_stone(ground, small, stone_colour * (0.55 + 0.9 * small.luck.x));
    Stone middling = stone(spot, 0.075, mix(0.14, 0.7, base) * (1.0 - pavement), 2.1);
    lay_stone(ground, middling, stone_colour * (0.5 + 0.9 * middling.luck.x));
    Stone large = stone(spot, 0.19, (0.16 + 0.3 * blotch.x) * (1.0 - pavement), 3.9);
    lay_stone(ground, large, stone_colour * (0.3 + 0.8 * large.luck.x));
    // The fracture is dark along its top, and darker where the base has crumbled from under it.
    float under_m = depth_m - thickness_m + 0.025 * clods.x;
    ground.colour *= 1.0 - 0.35 * ramp(0.025, 0.0, depth_m) - 0.75 * paved * ramp(-0.012, 0.0, under_m) * ramp(0.156, 0.135, depth_m);

    if (depth_m >= -0.5) return ground;
    float shade = 0.88 + 0.24 * crust.z + 0.12 * blotch.x + 0.14 * lumps.x + 0.1 * clods.x + 0.25 * crumbs.x;
    return dry(vec3(0.37, 0.36, 0.34) * shade, 0.05 * crumbs.yz, 0.85);
}
