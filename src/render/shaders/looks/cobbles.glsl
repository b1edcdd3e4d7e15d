// Granite blocks in staggered rows, worn round, with grit between them.

Look look(Spot spot) {
    const vec2 block_m = vec2(0.21, 0.13);
    const vec3 granite = vec3(0.18, 0.17, 0.16);
    vec3 sway = grain(spot, 1.9);
    vec3 chipped = grain(spot, 0.045);
    vec3 crystals = fine_grain(spot, 0.005);
    vec2 at = (spot.at_m + vec2(0.0, 0.035 * sway.x)) / block_m;
    float row = floor(at.y);
    at.x += 0.5 * row + 0.45 * value_noise(vec2(0.8 * at.x, 7.0 * row));
    vec4 luck = hash4(floor(at));
    vec2 offset_m = (fract(at) - 0.5) * block_m;
    offset_m += 0.07 * (luck.w - 0.5) * vec2(offset_m.y, -offset_m.x);

    const float corner_m = 0.028;
    vec2 past_core_m = max(abs(offset_m) - 0.5 * block_m + corner_m + 0.006, 0.0);
    float inside_m = corner_m - length(past_core_m) + 0.007 * chipped.x;
    float on_block = mix(0.8, saturate(inside_m / (spot.pixel_m + 0.002) + 0.5), resolved(spot, 0.075));
    vec3 own = (0.62 + 0.76 * luck.x) * mix(vec3(0.94, 0.99, 1.06), vec3(1.16, 0.98, 0.86), luck.y * luck.y);
    vec3 colour = granite * mix(vec3(1.0), own, resolved(spot, 0.2)) * (1.0 + 0.25 * chipped.x + 0.7 * crystals.x);
    colour *= mix(0.9, mix(0.62, 1.0, ramp(0.0, 0.022, inside_m)), resolved(spot, 0.06));
    vec3 grit = mix(vec3(0.05, 0.042, 0.032), vec3(0.04, 0.055, 0.022), ramp(0.1, 0.3, sway.x)) * (1.0 + crystals.x);

    vec2 dome = -0.85 * sign(offset_m) * past_core_m * past_core_m / (corner_m * corner_m) - 0.2 * offset_m / block_m;
    vec2 slope = (dome + 0.18 * (luck.zw - 0.5)) * resolved(spot, 0.06) + 0.1 * chipped.yz;
    float wear = 1.0 + 0.3 * sway.x + 0.25 * grain(spot, 0.45).x;
    return dry(mix(grit, colour, on_block) * wear, slope * on_block, mix(0.95, 0.52, on_block));
}
