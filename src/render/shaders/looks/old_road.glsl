// Sun-bleached tarmac: chippings, mends sealed with tar, and cracks.

struct Road {
    Look look;
    float depth; // from about -0.5 to 0.5: water gathers where it is high
};

Road old_road(Spot spot) {
    vec3 broad = grain(spot, 5.3);
    vec3 blotch = grain(spot, 1.1);
    vec3 ragged = grain(spot, 0.21);
    vec3 coarse = grain(spot, 0.035);
    vec3 grit = fine_grain(spot, 0.007);
    float shade = 0.088 * (1.0 + 0.3 * broad.x + 0.2 * blotch.x + 0.14 * ragged.x);

    const vec2 plot_m = vec2(7.0, 11.0);
    vec2 plots = spot.at_m / plot_m + vec2(0.31, 0.43 * floor(spot.at_m.x / plot_m.x + 0.31));
    vec4 luck = hash4(floor(plots));
    vec2 half_size_m = vec2(0.4, 0.6) + luck.zw * luck.zw * vec2(1.2, 2.6);
    vec2 from_middle_m = (fract(plots) - 0.5) * plot_m - (luck.xy - 0.5) * (plot_m - 2.0 * half_size_m - 0.6);
    vec2 outside_m = abs(from_middle_m) - half_size_m + 0.03 * ragged.x + 0.06 * blotch.x;
    float mended = step(fract(luck.x * 9.0), 0.45) * resolved(spot, 2.5);
    vec2 within = clamp(0.5 - outside_m / spot.pixel_span_m, 0.0, 1.0);
    vec2 within_seal = clamp(0.5 - (outside_m - 0.04) / spot.pixel_span_m, 0.0, 1.0);
    float mend = mended * within.x * within.y;
    float seal = mended * within_seal.x * within_seal.y - mend;
    shade *= mix(1.0, 0.66 + 0.25 * luck.y, mend);

    // Side cracks stop where they meet the main ones.
    float jitter_m = 0.09 * ragged.x + 0.022 * coarse.x + 0.004 * grit.x;
    float cracks = crack(spot, broad, 5.3, jitter_m + 0.35 * blotch.x, 0.014 * ramp(-0.35, 0.15, blotch.x + 0.3 * broad.y));
    cracks += crack(spot, blotch, 1.1, jitter_m, 0.008 * ramp(0.3, 0.08, broad.x) * ramp(-0.08, 0.02, broad.x) * ramp(-0.2, 0.5, broad.z));
    cracks = min(cracks, 1.0) * (1.0 - mend);

    float openness = 1.0 - 0.45 * mend;
    Look road = dry(shade * vec3(1.03, 1.0, 0.97) * (1.0 + openness * (0.42 * coarse.x + 0.7 * grit.x)),
                    openness * (0.07 * coarse.yz + 0.2 * grit.yz), 0.8);
#ifndef COARSE
    Stone chip = stone(spot, 0.017, 0.6, 0.4);
    chip.cover *= openness;
    chip.slope *= 0.5;
    lay_stone(road, chip, shade * (0.8 + 1.6 * chip.luck.x * chip.luck.x) * mix(vec3(1.0), vec3(1.12, 0.98, 0.84), chip.luck.y));
#endif
    road.colour = mix(road.colour, vec3(0.028), 0.8 * seal) * (1.0 - 0.8 * cracks);
    return Road(road, 0.55 * blotch.x - 0.6 * broad.x + 0.12 * ragged.x + 0.05 * coarse.x - 0.06 * mend);
}
